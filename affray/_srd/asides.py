"""Sentences that do not count in a fight. One is passed over only if every word of it is accounted for."""

from affray._srd.wording import pattern

_IT = "(@|it)"
_LONG = r"(\d+|\d+d\d+) (hours?|days?)"
_SKILL = r"\w+ \((perception|stealth|insight|investigation|survival|deception intimidation and persuasion)\)"
_WORN = "(is wearing or carrying|was wearing or carrying|wears or carries)"
_CURED = (
    "((it is )?(removed|lifted)|# is freed) by (the|a) ~ spell( or (other|similar) magic)?"
    "|# finishes a (short or )?long rest|the disease is cured"
)
_STATISTICS = (
    r"( (alignment|hit points|hit dice|ability to speak|proficiencies|legendary resistance|lair actions|game statistics"
    r"|intelligence|wisdom|charisma scores|as well as this action|ac|movement modes|strength|dexterity|size|speed"
    r"|other actions|special senses|and))+"
)
_SHAPE = (
    r"~( that resembles ~)?( \((speed )?\d+ feet( (fly|climb|swim) \d+ feet)?\)( ~)?){0,3}"
    r"( that has a challenge rating ~ its own| it has seen)?"
)

_SENSES = (
    rf"{_IT} has advantage on {_SKILL} checks"
    r"( that rely on (sight |hearing |smell )*(or |and (?=sight|hearing|smell))?\w+| made (to"
    r" hide in|while) \w+( \w+)?)?",
    r"@ makes a wisdom \(perception\) check|@ can (see|hear|smell) ~",
    r"while @ remains motion ?less( without its underside exposed| and isn't flying)? it is indistinguishable from ~",
    r"@ can't use its blindsight while deafened( and unable to smell)?|magical darkness doesn't impede @'s darkvision",
    r"@ can see \d+ feet into the ethereal plane when it is on the material plane and vice versa",
    r"@ senses \w+ within \d+ feet of it at will|this trait otherwise works like ~ spell but isn't itself magical",
    r"@ can pinpoint by scent the location of ~ and ~ and \w+ within \d+ feet of it|@ knows if it hears a lie",
    r"while in contact with a web @ knows the exact location of any other creature in contact with the same web",
    r"@ can perfectly recall any path it has traveled|@ is given a quarry by its summoner",
    r"@ knows the (direction and distance to|location of) its \w+( as long as the two of them"
    r" are on the same plane of existence)?",
    r"@ is immune to (scrying and to )?any effect that would sense its emotions (or )?read its thoughts"
    r" (or detect its location|as well as any divination spell that it refuses)",
    rf"{_SKILL} checks made to ascertain @'s ~ have disadvantage",
    r"(when one of @'s heads is asleep its other head|while @ sleeps at least one of its heads) is awake",
    r"@ reads the surface thoughts of one creature within \d+ feet of it",
    r"the effect can penetrate barriers but (\d+ (feet|inches) of \w+ (or \w+ )?)+or ~ blocks it",
    r"while # is in range @ can continue reading its thoughts as long as @'s"
    r" concentration isn't broken \(as if concentrating on a spell\)",
    rf"while reading #'s mind @ has advantage on {_SKILL} and {_SKILL} checks against #",
    r"(@ touches a creature and|if # fails a dc \d+ charisma save @) knows #'s (current emotional state|alignment)",
    r"celestials fiends and undead automatically fail the save",
    r"when bright light or a creature is within \d+ feet of @ it emits a \w+ audible within \d+ feet of it",
    r"@ continues to \w+ until the disturbance moves out of range and for \w+ of @'s turns afterward",
)
_LANGUAGES = (
    r"@ can communicate with ~( and \w+)? as if they shared a language",
    r"@ can (communicate|transmit) simple ~ and \w+ (telepathically with|to) any creature"
    r" within \d+ feet of it that can understand a language",
    r"this form of telepathy doesn't allow the receiving creature to telepathically respond",
    r"@ can command any \w+ within \d+ feet of it using a limited telepathy",
    r"if a creature communicates telepathically with @ @ learns #'s greatest desires if @ can see #",
    r"while @ is on the same plane of existence as its master it can convey what it senses to its master",
    r"the two can communicate telepathically|@ can('t)? (speak|understand)( ~)?",
    r"@ can mimic ~( and \w+ voices| it has heard such as( an? \w+ \w+ing| or)+)?",
    rf"a creature that hears the sounds can tell they are imitations with a successful dc \d+ {_SKILL} check",
)
_LIGHT = (
    r"(while ablaze )?@ sheds bright light in a (\d+- to )?\d+-foot radius and dim light (for|in) an additional"
    r" (\d+ feet|number of feet equal to the chosen radius)",
    r"@ can alter the radius as a bonus action|as a bonus action @ can set itself ablaze or extinguish its flames",
    rf"(while )?in (sunlight|bright light) {_IT} has disadvantage on"
    rf"( attack rolls| ability checks| saves| and| as well as on| {_SKILL} checks that rely on sight)+",
    r"while in dim light or darkness @ can take the hide action as a bonus action|its stealth"
    r" bonus is improved to \+\d+",
    r"a \d+-foot-radius cloud of ink extends all around @ if it is underwater",
    r"the area is heavily obscured for 1 minute although ~ can disperse the ink",
    r"after releasing the ink @ can use the dash action as a bonus action",
)
_SHAPES = (
    rf"(if @ isn't in sun ?light or running water )?{_IT} (can use its action to polymorph|polymorphs) into {_SHAPE}"
    r"( or back into its true (amorphous )?form( which is humanoid)?)?",
    rf"its statistics( other than its{_STATISTICS})? are (the same in each form|unchanged)("
    r" except for the speed changes noted)?",
    rf"any equipment {_IT} {_WORN} (isn't transformed|is absorbed or borne by the new"
    r" form \(@'s choice\)|is invisible with it)",
    r"it reverts to its true form if it dies|if the new form has a \w+ attack @ can use its \w+ in that form",
    rf"in a new form @ retains its{_STATISTICS}",
    rf"its( statistics and capabilities|{_STATISTICS}) are (otherwise )?replaced by those of the new form"
    r"( except any class features or legendary actions of that form)?",
    r"it gains any statistics and capabilities \(except [a-z ]{1,60}\) that the new form has but that it lacks",
    r"@ is immune to any spell or effect that would alter its form",
)
_HEIGHT_AND_SPACE = (
    r"@ can (move across and )?climb \w+ surfaces( including upside down on ceilings)?"
    r" without needing to make an ability check",
    r"(@'s long|its high) jump is up to \d+ feet( with or without a running start)?",
    r"with a \d+-foot running start @ can long jump up to \d+ feet",
    r"@ can burrow through ~( and stone| at half its burrow(ing)? speed and leaves a \S+ tunnel in its wake)?",
    r"while doing so @ doesn't disturb the material it moves through|@ can eat through ~ in 1 round",
    r"(while out of water )?@ can (breathe (only )?\w+( and (air|water))?|hold its breath for \d+ \w+)",
    r"it needs to be submerged at least once every \d+ hours to avoid suffocating",
    rf"(in addition )?{_IT} can (move through (a space as narrow as \d+ \w+ wide"
    r" without squeezing|any opening large enough for ~)"
    r"|occupy another creature's space and vice versa|enter a hostile creature's space and stop there)",
    r"@ is considered to be ~ for the purpose of determining its carrying capacity|@ can't wear or carry anything",
)
_NOT_IN_ANY_BATTLE = (
    r"@ is incapacitated while in the area of an antimagic field",
    r"if targeted by dispel magic @ must succeed on a \w+ save against the caster's spell save"
    r" dc or fall unconscious for 1 minute",
    r"additionally difficult terrain composed of ice or snow doesn't cost it extra mo(ve)?ment",
    r"@( and any \w+ within \d+ feet of it have| has) advantage on saves against (any effect"
    r" that turns|effects that turn) undead",
    r"being underwater doesn't grant resistance against this damage|@ can grant resistance"
    r" to \w+ damage to anyone riding it",
    r"if # is a flammable object that isn't being worn or carried it catches fire|it destroys @'s weapons",
    r"the \w+ ignites flammable objects in (that|the) area that aren't being worn or carried",
    r"flammable objects (that aren't being worn or carried )?in that area are ignited",
    r"emptying a vial of holy water on # ends the effect on it",
    r"@ has the following flaws|forbiddance|harmed by running water|stake to the heart|sunlight hypersensitivity",
    r"@ can't enter a residence without an invitation from one of the occupants",
    r"@ takes \d+ \w+ damage (if|when) it \w+ its turn in (running water|sunlight)",
    r"(@ is destroyed )?if a piercing weapon made of wood is driven into (its|@'s) heart"
    rf" while {_IT} is incapacitated in its resting place( @ is paralyzed until the stake is removed)?",
)
_AFTER_THE_BATTLE = (
    r"(if it dies @|a \w+ that dies in ~|(if it has a \w+ )?a destroyed ~) (returns"
    r" to life|comes back to life|gains a new body)"
    rf"( with all its hit points)? in {_LONG}( if its \w+ is intact)?"
    r"( and regains all its hit points| regaining all its hit points and becoming active again"
    r"| unless it is killed by ~ with ~ cast on # or its remains are sprinkled with holy water)?",
    r"only a wish spell can prevent this trait from functioning|the new body appears within \d+ feet of (the|@'s) \w+",
    rf"(if|when) @ dies its body disintegrates in(to)? ~( and ~)? leaving behind only equipment (@|the \w+) {_WORN}",
    r"(otherwise )?(the|this) (reduction|curse|petrification|poison)( to #'s hit point maximum)? lasts"
    rf" until ({_CURED})",
    rf"every {_LONG} that elapse # must repeat the save reducing its hit point maximum by \w+ on a failure",
    r"used \w+ regrow when @ finishes a long rest|the disease is cured on a success|its body turns to dust",
    r"(# dies )?if the (disease|curse) reduces (its|#'s) hit point maximum to 0( # dies)?",
    r"if #'s hit point maximum drops to 0 as a result of this disease # dies",
    r"until the disease is cured # can't regain hit points except by magical means",
    rf"#'s hit point maximum decreases by \w+ every {_LONG}",
    r"the magical curse takes effect whenever # takes a short or long rest filling #'s thoughts with ~ and dreams",
    r"# gains no benefit from finishing a short or long rest",
    r"(a|if a) ~ (slain (by this attack|in this way and buried in the ground)|dies from this attack ~) rises"
    rf"( from the corpse)? (the following night|{_LONG} later)( as ~ under @'s control)?"
    r"( unless ~ is restored to life or its body is destroyed)?",
    r"@ can have no more than \w+ zombies under its control at one time",
    r"if the save fails by \d+ or more # ages \w+ (. \d+ )?years",
    rf"the aging effect can be reversed with ~ but only within {_LONG} of it occurring",
)
_CLAUSES = "|".join(
    (*_SENSES, *_LANGUAGES, *_LIGHT, *_SHAPES, *_HEIGHT_AND_SPACE, *_NOT_IN_ANY_BATTLE, *_AFTER_THE_BATTLE)
)


def is_aside(plain: str) -> bool:
    return bool(pattern(f"(({_CLAUSES})( and | but |$)){{1,3}}").fullmatch(plain))
