"""Sentences that do not count in a fight.

They concern senses, languages, light, shape-changing, height, squeezing and sharing spaces, what takes longer than a
battle, or what no battle here has, such as an antimagic field.
"""

import re

from affray._srd.wording import Sentence, pattern

# A sentence on one of these is an aside, unless it also has a word of the fight.
_TOPICS = re.compile(
    r"can breathe|hold its breath|suffocat|breathe only"
    r"|telepath|transmit simple|communicat|mimic|imitation|can't speak"
    r"|sheds (bright|dim)|darkvision|blindsight|indistinguishable|can see \d+ feet into"
    r"|\((perception|stealth|insight|investigation|survival)\)|\b(knows|senses|recall|pinpoint|quarry)\b|thoughts"
    r"|\bclimb|\bjump|burrow|disturb the material"
    r"|carrying capacity|can't wear or carry|equipment|disease|illusion that makes|inspection|could appear"
)
_FIGHT = re.compile(
    r"\b(damage|attacks?|saves?|hit points?|ac|bonus|reactions?|speed|dies?|kills?|immune|resistan\w+|casts?|\d+d\d+"
    r"|push\w*|pull\w*|teleports?|summons?|swallow\w*|engulf\w*|cover|regains?|takes?|loses?|can't (move|act|breathe)"
    r"|blinded|charmed|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|restrained"
    r"|stunned|unconscious|surprised|frees?|freed|removes|controls?|asleep|sleep|stone|initiative)\b"
)
_LONG = r"(\d+|\d+d\d+) (hours?|days?)"
_SPACE = (
    r"((can )?(move through (a space as narrow|any opening large enough) [^.]{1,40}|occupy another creature's space"
)
_SPACE += r" and vice versa|enter a hostile creature's space and stop there))"
_HARM = re.compile(r"\d \w{1,12} damage")
_NEW_CLAUSE = re.compile(r", (?:and|but) (?!vice versa)")
_UNDERWATER = pattern(r"while underwater @ (is surrounded|expels)|~ all around @ if it is underwater")  # Maps are flat.
_WHOLE_FEATURES = (  # How one opens, and what its other sentences must be about.
    (
        pattern(r"(if ~ )?(@|it) (can use its action to polymorph|polymorphs|covers ~ with a magical illusion)"),
        re.compile(r"\bforms?\b|statistics|transform|weightless|squeezing|the effect ends if|disguised"),
    ),
    (
        pattern(r"@ (reads the surface thoughts|touches a creature and knows)"),
        re.compile(r"thoughts|mind|penetrate barriers|knows|automatically fail"),
    ),
)
_WHOLE = (
    rf"(in addition )?(@|it) {_SPACE}( and @ {_SPACE})?",
    r"(while )?in (sunlight|bright light) (@|it) has disadvantage on [\w ()]{1,110}",
    r"while in dim light or darkness @ can take the hide action as a bonus action|its stealth bonus ~",
    r"(when one of @'s heads is asleep|while @ sleeps) [\w ]{1,30} is awake",
    r"as a bonus action @ can set itself ablaze or extinguish its flames",
    r"@ can alter the radius as a bonus action|this trait otherwise works like the detect magic ~",
    r"@ can burrow through [\w -]{1,100}|@ can eat through ~ in 1 round",
    r"@ is immune to (scrying and to )?any effect that would sense its emotions ~",
    r"@ is immune to any spell or effect that would alter its form",
    r"(if|when) @ dies its body disintegrates [\w ]{1,80} only equipment [\w @]{1,60}",
    r"any equipment ~ (wears or carries|is wearing or carrying) is invisible with it",
    # What battles here lack.
    r"@ is incapacitated while in the area of an antimagic field|if targeted by dispel magic ~ save dc or ~",
    r"additionally difficult terrain composed of ice or snow doesn't cost it extra move?ment",
    r"@ and any ~ have advantage on saves against effects that turn undead",
    r"@ has advantage on saves against (any effect that turns|effects that turn) undead",
    r"being underwater doesn't grant resistance against this damage",
    r"if # is a flammable object that isn't being worn or carried it catches fire",
    r"the (explosion ignites flammable objects|fire ignites flammable objects) [\w '@]{1,110}",
    r"flammable objects (that aren't being worn or carried )?in that area are ignited",
    r"@ has the following flaws|forbiddance|harmed by running water|stake to the heart|sunlight hypersensitivity",
    r"@ can't enter a residence ~|@ takes \d+ \w+ damage (if|when) it \w+ its turn in (running water|sunlight)",
    r"~ driven into (its|@'s) heart while (it|@) is incapacitated in its resting place( @ is paralyzed until ~)?",
    # What takes longer than a battle.
    r"(if it dies @|a \w+ that dies in ~|(if it has a \w+ )?a destroyed ~)"
    " (returns to life|comes back to life|gains a new body)"
    rf"( with all its hit points)? in {_LONG}( [\w #-]{{1,160}})?",
    r"only a wish spell can prevent this trait from functioning|the new body appears within ~",
    r"(otherwise )?(the|this) (reduction|curse|petrification|poison)( to #'s hit point maximum)? lasts"
    r" until [\w #]{1,100}",
    rf"every {_LONG} that elapse # must repeat the save reducing its hit point maximum by \w+ on a failure",
    r"(# dies )?if the (disease|curse) reduces (its|#'s) hit point maximum to 0( # dies ~)?",
    r"after 1 minute the diseased .{1,300}|when # is outside a body of water it takes ~ every 10 minutes( ~)?",
    r"the magical curse takes effect whenever # takes a short or long rest ~|# gains no benefit from finishing ~",
    rf"(a|if a) [\w -]{{1,30}} (slain|dies) ~ rises .{{0,40}}(the following night|{_LONG} later)( ~)?",
    r"if #'s hit point maximum drops to 0 as a result of this disease # dies|@ can have no more than \w+ zombies ~",
    r"if the save fails by \d+ or more # ages ~ years|the aging effect can be reversed ~",
)


def is_aside(sentence: Sentence, first: str) -> bool:
    """`first` is the plain sentence that opens its trait or action."""
    plain, is_harmful = sentence.plain, _HARM.search(sentence.plain)
    if _UNDERWATER.match(first) and plain != "?":
        return True
    for opening, sequel in _WHOLE_FEATURES:
        if opening.match(first) and (plain == first or sequel.search(plain)) and not is_harmful:
            return True
    clauses = _NEW_CLAUSE.split(sentence.written.lower())
    if _TOPICS.search(plain) and all(map(_TOPICS.search, clauses[1:])) and not _FIGHT.search(plain):
        return True
    return any(pattern(each).fullmatch(plain) for each in _WHOLE if not is_harmful or "damage" in each)
