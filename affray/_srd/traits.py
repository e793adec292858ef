"""Sentences that are a rule by themselves, as most traits are."""

import re

from affray._spec.values import ABILITIES
from affray._srd.attacks import ENLARGED
from affray._srd.drafts import HELD, Table, all_of, require
from affray._srd.outcomes import ROUNDS_IN_A_MINUTE, THIS, with_critical
from affray._srd.reading import Grammar, Reading, Unread, passes
from affray._srd.wording import DAMAGE_TYPES, NUMBERS

TRAITS = Grammar()

_ALLY = "within 5 feet of an ally of @ that isn't incapacitated"
_INCLUDED = r"an extra \S+ \w+ damage( on a hit)? \(included in the attacks?\)"
_BESIDE_ALLY = "allies_near(other, 5) >= 1"
_THREATS = {
    **{name: [name] for name in ("blinded", "charmed", "deafened", "frightened", "paralyzed", "petrified")},
    **{name: [name] for name in ("poisoned", "prone", "restrained", "stunned", "unconscious")},
    "poison": ["poison", "poisoned"],
    "spells": ["spell"],
    "illusions": [],  # All are spells.
    "magic": ["magical"],
    "magical": ["magical"],
}
_LINKS = re.compile(r"\b(and|or|being|knocked|other|effects|that would knock it|as well as to resist)\b")


def _fixed(template: str, name: str, *entries: Table) -> None:
    @TRAITS(f"^({template})$")
    def give(reading: Reading) -> None:
        for entry in entries:
            reading.give(entry, name)


_fixed(
    "@ has advantage on (an )?attack rolls? against a creature if at least one of @'s allies is within 5 feet of #"
    " and the ally isn't incapacitated",
    "pack_tactics",
    {"when": _BESIDE_ALLY, "advantage": 1},
)
_fixed(
    "@ has advantage on melee attack rolls against any creature that doesn't have all its hit points",
    "blood_frenzy",
    {"when": "other.hp < other.max_hp", "melee_advantage": 1},
)
_fixed(
    "@ has advantage on attack rolls against any creature grappled by it",
    "grappler",
    {"when": "self.holding >= 1 and other.has(grappled)", "advantage": 1},
)
_fixed(
    "during its first turn @ has advantage on attack rolls against any creature that hasn't taken a turn",
    "first_strike",
    {"when": "self.acting and not other.acted", "advantage": 1},
)
_fixed(
    "any hit @ scores against a surprised creature is a critical hit",
    "assassinate",
    {"when": "other.has(surprised)", "critical": True},
)
_fixed(
    "(in the first round of (a )?combat )?@ has advantage on attack rolls against any creature it (has )?surprised",
    "ambusher",
    {"when": "other.has(surprised)", "advantage": 1},
)
_fixed(
    "at the start of its turn @ can gain advantage on all melee weapon attack rolls (it makes )?during that turn but"
    " attack rolls against it have advantage until the start of its next turn",
    "reckless",
    {"when": "self.acting", "melee_advantage": 1},
    {"when": "self.acted", "advantage_against": 1},
)
_fixed(
    "if @ is subjected to an effect that allows it to make a dexterity save to take only half damage @ instead takes"
    " no damage if it succeeds on the save and only half damage if it fails",
    "evasion",
    {"when": "tagged(dexterity)", "evasion": True},
)
_fixed(
    "@ (doesn't provoke (an )?|provokes no )opportunity attacks? when it flies out of an enemy's reach",
    "flyby",
    {"provokes": False},
)
_fixed("@ can't regain hit points or gain temporary hit points", "no_healing", {"healing": False})
_fixed(
    "@ deals double damage to objects and structures",
    "siege_monster",
    {"on": "hit", "when": "other.has(object)", "effects": [{"to": "other", "damage": "damage"}]},
)
_fixed(
    "@ can't be frightened while it can see an allied creature within 30 feet of it",
    "steadfast",
    {"when": "allies_near(self, 30) >= 1", "immune": ["frightened"]},
)
_fixed(
    "if damage reduces @ to 0 hit points it must make a constitution save with a dc of 5 ?\\+ ?the damage taken unless"
    " the damage is radiant or from a critical hit",
    "undead_fortitude",
    {
        "on": "falling",
        "when": "not tagged(radiant)",
        "effects": [{"save": "constitution", "dc": "5 + damage + overkill", "on_save": [{"heal": "1 - critical"}]}],
    },
)


def _sequels(opening: str, *templates: str) -> None:
    """Sentences that the rule of an opening one has already played."""

    @TRAITS(f"^({'|'.join(templates)})$")
    def check(reading: Reading) -> None:
        if opening not in reading.opening or reading.doubts:
            raise Unread


_sequels("if damage reduces @ to 0", "on a success @ drops to 1 hit point instead")
_sequels("to its ac against", "to do so @ must see the attacker and be wielding a melee weapon")
_sequels("increases in size", "if @ lacks the room to become large it attains ~ in the space available")
_sequels(
    "can utter a special command",
    "# can add a d4 to its roll provided it can hear and understand @",
    r"a creature can benefit from only one \w+ die at a time|this effect ends if @ is incapacitated",
)


@TRAITS(rf"^(when @ hits with ~ (it|the weapon)|any ~ @ wields) deals {_INCLUDED}$")
@TRAITS(r"^a melee weapon deals one extra die of its damage when @ hits with it \(included in the attack\)$")
def _included(reading: Reading) -> None:
    reading.is_implied = True


TRAITS("magic can't put @ to sleep$")(passes)  # Only spells do.


@TRAITS(
    r"^(while it has more than one head )?@ has advantage on (wisdom \(perception\) checks and on )?"
    r"(<(\w+ ){0,3}\w+> )?saves (made )?against <[\w ]+?>(?=$| and magic can't)"
)
def _resolve(reading: Reading, abilities: str | None, threats: str) -> None:
    saves = [word for word in (abilities or "").split() if word != "and"]
    words = _LINKS.sub("", threats).split()
    if not (words and set(saves) <= set(ABILITIES) and set(words) <= set(_THREATS)):
        raise Unread
    tags = [*dict.fromkeys(tag for word in words for tag in _THREATS[word])]
    tags = [tag for tag in tags if tag != "spell" or "magical" not in tags]
    when = all_of(*(" or ".join(f"tagged({name})" for name in names) for names in (saves, tags)))
    reading.give({"when": when or "false", "save_advantage": 1}, reading.title)


@TRAITS("^if @ fails a save it can choose to succeed instead$")
def _legendary_resistance(reading: Reading) -> None:
    reading.give({"on": "save_failed", "effects": [{"succeed": True}]}, reading.title)


@TRAITS("^if @ takes <n> damage or less that would reduce it to 0 hit points it is reduced to 1 hit point instead$")
def _relentless(reading: Reading, most: str) -> None:
    reading.give({"on": "falling", "when": f"damage + overkill <= {most}", "effects": [{"heal": 1}]})


@TRAITS(f"^@'s weapon attacks are magical( and deal {_INCLUDED})?$")
def _magic_weapons(reading: Reading) -> None:
    for weapon in reading.draft.weapons.values():
        weapon["traits"] = [*weapon["traits"], "magical"]
    reading.is_kept = True


@TRAITS("^@ is invisible$")
def _invisible(reading: Reading) -> None:
    reading.draft.list("conditions", "invisible")
    reading.is_kept = True


@TRAITS("^@ ignores movement restrictions caused by webbing$")
def _web_walker(reading: Reading) -> None:
    web = {"extends": "restrained", "aid_cost": 1, "counts_as": ["restrained"]}
    reading.draft.list("immune", reading.draft.shelf.share("conditions", "restrained_webbed", web))
    reading.is_kept = True


def _extra_damage(template: str, when: str, **limits: int) -> None:
    @TRAITS(f"^{template}$")
    def give(reading: Reading, dice: str) -> None:
        kind = next((each["damage_type"] for each in reading.draft.weapons.values() if "damage_type" in each), None)
        harm = {"to": "other", "damage": with_critical(dice)} | ({"damage_type": kind} if kind else {})
        reading.give({"on": "hit", "when": when, **limits, "effects": [harm]})


_extra_damage(
    "(once per turn )?@ deals an extra <dice> damage when it hits a target with a weapon attack and has advantage on"
    f" the attack roll or when # is {_ALLY} and @ doesn't have disadvantage on the attack roll",
    f"advantage > 0 or (advantage == 0 and {_BESIDE_ALLY})",
    per_turn=1,
)
_extra_damage(
    f"once per turn @ can deal an extra <dice> damage to a creature it hits with a weapon attack if # is {_ALLY}",
    _BESIDE_ALLY,
    per_turn=1,
)
_extra_damage(
    "if @ surprises a creature and hits it with an attack during the first round of combat # takes an extra <dice>"
    " damage from the attack",
    "other.has(surprised)",
)


@TRAITS(
    r"^@ regains <n> hit points at the start of its turn( if it has at least 1 hit point)?"
    "( and isn't in sunlight or running water)?$"
)
def _regeneration(reading: Reading, hp: str) -> None:
    reading.begin({"on": "turn_start", "when": "self.hp < self.max_hp"})
    reading.add(heal=int(hp))


@TRAITS(
    "^if @ takes <type>( or <type>)? damage( or damage from holy water)? this trait doesn't function at the start of"
    " @'s next turn$"
)
def _scorched(reading: Reading, *kinds: str | None) -> None:
    healing = reading.latest("heal")
    if not (is_hurt := reading.part.keys.get("when")):
        raise Unread
    healing.tests += [is_hurt, "self.counter(scorched) == 0"]
    reading.part.keys["when"] += " or self.counter(scorched) > 0"
    reading.add(when="self.counter(scorched) > 0", counters=reading.draft.rolled("scorched", "0"))
    when = " or ".join(f"tagged({kind})" for kind in kinds if kind)
    for moment in ("hurt", "falling"):  # No effect reaches one that the blow has felled.
        entry = {"on": moment, "when": when, "effects": [{"counters": {"scorched": 1}}]}
        reading.give(entry, f"{moment}_by_{'_or_'.join(filter(None, kinds))}")


@TRAITS("^@ dies only if it starts its turn with 0 hit points and doesn't regenerate$")
def _rises(reading: Reading) -> None:
    hp = reading.latest("heal").keys["heal"]
    reading.draft.count("scorched", 0)
    reading.draft.creature["death_saves"] = True
    death = {"when": "self.counter(scorched) > 0", "kill": True}
    rising = [{"when": "self.counter(scorched) == 0", "heal": hp}, {"counters": {"scorched": 1}}]  # So it heals once.
    reading.draft.give("passives", "rises", {"on": "dying", "effects": [death, *rising]})


@TRAITS(
    "^if @ takes <type> damage it (has disadvantage on attack rolls and ability checks"
    "|partially freezes and its speed is reduced by <n> feet)(?= until)"
)
def _aversion(reading: Reading, kind: str, feet: str | None) -> None:
    reading.begin({"on": "hurt", "when": f"tagged({kind})"}, to="self")
    if feet:
        left = 100 - min(100 * int(feet) // max(reading.draft.record.speed.walk, 5), 100)
        _become(reading, "", f"at_{left}_percent", {"speed_percent": left})
    else:
        _become(reading, "", "shaken", {"advantage": -1})


@TRAITS("^as a bonus action @ can move up to its speed toward a hostile creature that it can see$")
def _aggressive(reading: Reading) -> None:
    stride = {"movement": max(reading.draft.record.speed.walk, 5)}
    reading.give({"on": "turn_start", "when": "enemies_near(self, 5) == 0", "effects": [stride]})


@TRAITS(
    "^when @ reduces a creature to 0 hit points with a melee attack on its turn @ can take a bonus action to move up to"
    " half its speed and make an? <name> attack$"
)
def _rampage(reading: Reading, words: str) -> None:
    if not (found := reading.draft.weapon(words)):
        raise Unread
    feet, reach = max(reading.draft.record.speed.walk // 10 * 5, 5), found[1].get("reach", 5)
    step = {"to": "nearest", "within": feet + reach, "advance": feet}
    bite = {"to": "nearest", "within": reach, "attack": found[0]}
    effects = [require(step, f"enemies_near(self, {reach}) == 0"), bite]
    reading.give({"on": "kill", "when": "melee and self.acting", "per_turn": 1, "effects": effects})


@TRAITS(r"^@ can take the <[\w ]{4,30}> action as a bonus action on each of its turns$")
@TRAITS(r"^on each of its turns @ can use a bonus action to take the <[\w ]{4,30}> action$")
def _nimble(reading: Reading, choices: str) -> None:
    """It Dashes when no enemy is beside it, and otherwise Disengages. To Hide is stealth."""
    for choice in choices.replace(" or ", " ").split():
        if choice == "disengage":
            reading.give({"provokes": False}, "disengage")
        elif choice == "dash":
            _aggressive(reading)
        elif choice == "hide":
            reading.has_aside = True
        else:
            reading.doubts.append(f"the {choice.title()} action")


@TRAITS("^@ can take one reaction on every turn in (a )?combat$")
def _reactive(reading: Reading) -> None:
    reading.draft.creature["reaction_points"] = 20
    reading.is_kept = True


@TRAITS(r"^@ has <twenty-four|\d\d?> <name>$")
def _ammunition(reading: Reading, count: str, words: str) -> None:
    if not (found := reading.draft.weapon(words)):
        raise Unread
    reading.draft.count("ammunition", int(count) if count.isdecimal() else 24)
    found[1]["spends"], reading.is_kept = {"ammunition": 1}, True


@TRAITS("^@ has <count> heads$")
def _heads(reading: Reading, count: str) -> None:
    reading.draft.count("heads", NUMBERS.index(count))
    reading.is_kept = True


@TRAITS("^for each head @ has beyond one it gets an extra reaction that can be used only for opportunity attacks$")
def _reactive_heads(reading: Reading) -> None:
    if not (heads := reading.draft.creature.get("counters", {}).get("heads")):
        raise Unread
    reading.draft.creature["reaction_points"] = heads
    reading.is_kept = True


@TRAITS("^@ adds <n> to its ac against one melee attack that would hit it$")
def _parry(reading: Reading, bonus: str) -> None:
    entry = {"on": "would_be_hit", "when": f"melee and margin < {bonus}", "cost": 1, "per_turn": 1}
    reading.give(entry | {"effects": [{"succeed": True}]}, f"parry_{bonus}")


@TRAITS(
    "^if a rock or similar object is hurled at @ @ can with a successful dc <n> <ability> save catch the missile and"
    " take no bludgeoning damage from it$"
)
def _catch(reading: Reading, dc: str, ability: str) -> None:
    catch = {"save": ability, "dc": int(dc), "on_save": [{"succeed": True}]}
    reading.give({"on": "would_be_hit", "when": "ranged and tagged(bludgeoning)", "cost": 1, "effects": [catch]})


def _become(reading: Reading, condition: str, word: str, twist: Table, **keys: int) -> None:
    outcome = reading.add(**keys)
    outcome.conditions, outcome.twists, outcome.is_own = [condition], {word: twist}, True


@TRAITS(
    r"^@ (and its light )?(turns?|becomes?) invisible until it attacks( or)?( casts a spell)?( or)?"
    r"( uses (its )?<name>)?"
    r" or until its concentration (ends|is broken)( up to 1 hour)? \(as if concentrating on a spell\)$"
)
def _vanish(reading: Reading, action: str | None) -> None:
    """Concentration is a Constitution save whenever it is hurt."""
    end = [{"cure": THIS}]
    save = [{"to": "self", "save": "constitution", "dc": "max(10, damage / 2)", "cure": THIS}]
    moments = [{"on": "hit", "effects": end}, {"on": "miss", "effects": end}, {"on": "hurt", "effects": save}]
    reading.begin({"when": "not self.has(invisible)"})
    _become(reading, "invisible", "until_it_attacks", {"passives": moments})
    for (section, name), ability in reading.draft.entries.items():
        if section == "abilities" and name == reading.draft.action(action or ""):
            ability["effects"].append({"to": "self", "cure": "invisible"})


@TRAITS("^for 1 minute @ increases in size along with anything it is wearing or carrying$")
def _enlarge(reading: Reading) -> None:
    """A change of size is a change of shape."""
    _become(reading, "", ENLARGED, {}, rounds=ROUNDS_IN_A_MINUTE)


@TRAITS(
    r"^while enlarged @ is large doubles its damage dice on strength-based weapon attacks \(included in the attacks\)"
    " and makes strength checks and strength saves with advantage$"
)
def _enlarged(reading: Reading) -> None:
    traits = {trait for each in reading.draft.weapons.values() for trait in each["traits"] if ENLARGED in trait}
    dice = [{"when": f"tagged({trait})", "extra_damage": trait.rpartition("_")[2]} for trait in sorted(traits)]
    reading.latest().twists[ENLARGED] = {"passives": [{"when": "tagged(strength)", "save_advantage": 1}, *dice]}


@TRAITS(
    "^for 1 minute @ can utter a special command or warning whenever a nonhostile creature that it can see within <n>"
    " feet of it makes an attack roll or a save$"
)
def _leadership(reading: Reading, feet: str) -> None:
    """A bonus holds no dice, so the d4 is rolled as each creature's turn starts."""
    aura = {"aura": int(feet), "to_hit": "self.counter(d4)", "saves": "self.counter(d4)"}
    roll = {"on": "other_turn_start", "effects": [{"counters": reading.draft.rolled("d4", "1d4", 2)}]}
    _become(reading, "", "leading", {"passives": [aura, roll]}, rounds=ROUNDS_IN_A_MINUTE)


@TRAITS(
    "^while it is grappling a creature @ takes only half the damage dealt to it"
    " and # grappled by @ takes the other half$"
)
def _damage_transfer(reading: Reading) -> None:
    reading.give({"when": "self.holding >= 1", "resist": dict.fromkeys(DAMAGE_TYPES, "half")}, "half_while_holding")
    reading.begin({"on": "hurt", "when": "self.holding >= 1"}, HELD, to="enemies", within=10)
    reading.add(damage="damage + overkill")
