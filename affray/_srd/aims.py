"""The clauses that say when something happens, and to whom."""

from affray._spec import limits
from affray._srd.drafts import HELD, Table
from affray._srd.reading import Grammar, Reading, Unread, passes
from affray._srd.wording import NUMBERS

AIMS = Grammar()
NONHUMANOID = "nonhumanoid"  # A tag. Heroes have none, and so are humanoids.
HUMANOID = f"other.has(living) and not other.has({NONHUMANOID})"

_SORT = "<(non-undead |frightened |living )?(creature|humanoid)>"
_TESTS = {
    "non-undead": "not other.has(undead)",
    "frightened": "other.has(frightened)",
    "living": "other.has(living)",
    "humanoid": HUMANOID,
}
_GAS = r"((an? )?(\w+ of )?\w+ing )?~"


def _tests(sort: str) -> list[str]:
    return [_TESTS[word] for word in sort.split() if word in _TESTS]


def _near(reading: Reading, feet: str) -> int:
    if int(feet) > limits.NEAR_FEET:
        reading.doubts.append(f"it reaches only {limits.NEAR_FEET} ft")
    return max(5, min(int(feet), limits.NEAR_FEET))


@AIMS(
    rf"^(@|the \w+ head) (exhales|spits) ({_GAS} in )?an? <n>-foot <cone|line>( of {_GAS})?( that is <n> feet wide)?$"
)
def _cone_or_line(reading: Reading, size: str, shape: str, width: str | None) -> None:
    area: Table = {"shape": "stream" if shape == "line" else shape, "size": int(size)}
    reading.begin({"area": area | ({"width": int(width)} if width and int(width) > 5 else {})})


@AIMS(rf"^@ (exhales|spits) ({_GAS} in )?a line (of {_GAS} )?that is <n> feet long and <n> feet wide")
def _line(reading: Reading, size: str, width: str) -> None:
    _cone_or_line(reading, size, "line", width)


@AIMS("provided that it has no creature grappled")
def _with_nobody_held(reading: Reading) -> None:
    reading.part.keys["when"] = "self.holding == 0"


@AIMS(rf"^a <n>-foot[- ]radius (cloud )?of {_GAS} extends out from @$")
def _cloud(reading: Reading, feet: str) -> None:
    reading.begin({"area": {"size": int(feet)}})


@AIMS(rf"^@ hurls an? {_GAS} at a point it can see within <n> feet of it")
def _at_a_point(reading: Reading, feet: str) -> None:
    reading.begin({"target": "cell", "range": int(feet)})


@AIMS("each creature (in (that|the) (area|line|cone)|within <n> feet of that point)")
def _in_the_area(reading: Reading, radius: str | None) -> None:
    if radius and reading.part.keys.get("target") == "cell":
        reading.part.keys["area"] = {"size": int(radius)}
    elif radius or "area" not in reading.part.keys:
        raise Unread


@AIMS(
    rf"(each|@ targets <one or more>) {_SORT}s? (of <@'s|its> choice )?(that is |it can see )?"
    "(within <n> feet( of (@|it))?|in a <n>-foot radius)"
    r"( and aware of it| that can (see|hear) (it|@|its \w+|the light|the magical \w+))?"
    r"( and that isn't an? <\w+>)?"
)
def _everyone_near(reading: Reading, *slots: str | None) -> None:
    some, sort, chosen, feet, radius, spared = slots
    within, keys = _near(reading, feet or radius or "5"), {} if reading.part.outcomes else reading.part.keys
    tests = [*_tests(sort or ""), spared and f"not other.has({spared})"]
    reading.begin(keys, *tests, to="enemies" if some or chosen else "all", within=within)


@AIMS(
    f"^(@ (targets|fixes its gaze on) )?one {_SORT} (of @'s choice |(that )?(it|@) can see )?"
    "within <n> feet( of (@|it))?"
)
def _one_near(reading: Reading, sort: str, feet: str) -> None:
    reading.begin({"target": "enemy", "range": int(feet)}, *_tests(sort))


@AIMS("^each creature in @'s space|^each of those creatures")
def _underfoot(reading: Reading) -> None:
    reading.begin({"target": "enemy", "range": 5})
    reading.doubts.append("it strikes one creature beside it")


@AIMS(r"^@ creates <count> bolts of \w+ each of which can strike a target @ can see within <n> feet of it")
def _bolts(reading: Reading, count: str, feet: str) -> None:
    reading.begin({"target": "enemy", "range": int(feet)}).times = NUMBERS.index(count)
    reading.doubts.append("all strike one target")


def _longest_reach(reading: Reading) -> int:
    return max([5, *(each.get("reach", 5) for each in reading.draft.weapons.values())])


@AIMS("^one creature grappled by @")
def _one_held(reading: Reading) -> None:
    reading.begin({"target": "enemy", "range": _longest_reach(reading)}, HELD)


@AIMS("^@ slams creatures grappled by it into each other or a solid surface$")
def _all_held(reading: Reading) -> None:
    reading.begin({"when": "self.holding >= 1"}, HELD, to="enemies", within=_longest_reach(reading))


@AIMS("^@ pulls each creature grappled by it up to <n> feet straight toward it$")
def _reel(reading: Reading, feet: str) -> None:
    _all_held(reading)
    reading.add(pull=int(feet))


@AIMS(r"^@ touches another creature( with its \w+)?")
def _touch(reading: Reading) -> None:
    reading.begin({"target": "ally"})


@AIMS(
    "^@ teleports along with any equipment it is wearing or carrying up to <n> feet to an unoccupied space it can see"
)
def _teleport(reading: Reading, feet: str) -> None:
    reading.begin({"target": "cell", "range": _near(reading, feet)})
    reading.add(teleport=reading.part.keys["range"])


@AIMS("^before or after teleporting @ can make one <name> attack$")
def _and_strikes(reading: Reading, words: str) -> None:
    reading.latest("teleport")
    if not (found := reading.draft.weapon(words)):
        raise Unread
    reading.add(to="nearest", within=found[1].get("reach", 5), attack=found[0]).is_own = True


@AIMS(rf"^when @ dies it explodes( in a (burst|cloud) of {_GAS}( and magma)?$)?")
def _on_death(reading: Reading) -> None:
    reading.begin({"on": "fell"})


@AIMS("^a creature that touches @ or hits it with a melee attack while within <n> feet of it")
def _on_touch(reading: Reading, feet: str) -> None:
    reading.begin({"on": "was_hit", "when": f"melee and distance <= {feet}"}, to="other")


@AIMS("^at the start of each of (its|@'s) turns")
def _each_turn(reading: Reading) -> None:
    reading.begin({"on": "turn_start"})


@AIMS("@ deals <dice> <type> damage to any creature grappling it")
def _on_grapplers(reading: Reading, dice: str, kind: str) -> None:
    if reading.part.keys.get("on") != "turn_start":
        raise Unread
    reading.part.keys["when"] = "self.has(grappled)"
    reading.part.aim = {"to": "enemies", "within": 5}
    reading.add(when="other.holding >= 1", damage=dice, damage_type=kind)


@AIMS(
    f"^(any|when a|if a) {_SORT} (<hostile> to @ )?(that |@ can see |that can see @'s eyes )?"
    "starts its turn within <n> feet of @"
    "( and (can see @'s true form|the two of them can see each other))?( @ can <force> %)?"
)
def _on_their_turn(reading: Reading, sort: str, hostile: str | None, feet: str, by_choice: str | None) -> None:
    keys = {"on": "other_turn_start", "when": f"distance <= {feet}"}
    if hostile or by_choice or "cost" in reading.limits:  # Then it spares its friends.
        keys_of_choice = keys | {"cost": 0, "per_turn": 1}
        reading.begin(keys_of_choice, "other.acting", *_tests(sort), to="enemies", within=_near(reading, feet))
    else:
        reading.begin(keys, *_tests(sort), to="other")


@AIMS(
    "^if @ moves at least <n> feet straight toward a (target|creature) and hits it with (an?|its) <name>"
    "( attack)? on the same turn"
)
def _charge(reading: Reading, feet: str, words: str) -> None:
    if not (found := reading.draft.weapon(words)):
        if reading.draft.record.name.endswith("Form"):  # The weapon is another form's.
            reading.begin({"on": "never"}).weapon = {"damage_type": "force"}
            reading.is_implied = True
            return
        raise Unread
    reading.begin({"on": "hit", "when": f"self.moved >= {feet}", "per_turn": 1}, to="other").weapon = found[1]


@AIMS("^if # is prone @ can make (one|another) (<name> attack|attack with its <name>) against it as a bonus action")
def _pounce(reading: Reading, words: str | None, other_words: str | None) -> None:
    if not (reading.part.weapon and (found := reading.draft.weapon(words or other_words or ""))):
        raise Unread
    reading.add(when="other.has(prone)", attack=found[0])


@AIMS("(^@ makes (one|an?)|or( one)?) (attack with its <name>|<name>( attack)?)(?=$| or )")
def _one_attack(reading: Reading, words: str | None, other_words: str | None) -> None:
    if "spends" not in reading.limits or not (found := reading.draft.weapon(words or other_words or "")):
        raise Unread
    name, weapon = found
    feet = min(weapon.get("reach") or weapon.get("range", 5), limits.NEAR_FEET)
    reading.begin({}, weapon.get("when"), to="nearest", within=feet)
    reading.add(attack=name)


@AIMS("(^@|or) uses (its )?<name>$")
def _one_action(reading: Reading, words: str) -> None:
    ability = reading.draft.entries.get(("abilities", reading.draft.action(words)))
    if reading.draft.weapon(words) or "spends" not in reading.limits:
        return _one_attack(reading, words, None)
    if not ability or ability.get("target") != "enemy" or {"uses", "recharge"} & set(ability):
        return reading.doubts.append(f"its {words}")
    reading.begin({"target": "enemy", "range": ability["range"]}, ability.get("when"))
    for effect in ability["effects"]:
        reading.add(**effect)


@AIMS("^@ (moves|can fly) up to (<half> )?its (<flying> )?speed( without provoking opportunity attacks)?$")
def _move(reading: Reading, half: str | None, flying: str | None) -> None:
    if "spends" not in reading.limits:
        raise Unread
    speed = reading.draft.record.speed
    feet = (speed.fly if flying else max(speed.fly, speed.walk)) // (10 if half else 5) * 5
    reading.add(to="nearest", within=limits.NEAR_FEET, when="enemies_near(self, 5) == 0", advance=feet or 5)


AIMS(rf"^@ (beats its wings|(utters|emits) {_GAS})$|^{_GAS}( and \w+)? (swirls around @|spreads? around corners)$")(
    passes
)
AIMS("if # can see (@|it)")(passes)


@AIMS("if @ isn't incapacitated( and can see #)?|unless @ is incapacitated")
def _if_able(reading: Reading) -> None:
    reading.part.keys["cost"] = 0  # A reaction, though a free one.
