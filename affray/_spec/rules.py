"""The settings of a battle."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from affray._spec import limits
from affray._spec.bodies import Zone
from affray._spec.model import EMPTY, about
from affray._spec.problems import refusal
from affray._spec.values import FLAG, Entry, Flag, Keyed, Many, Points, Reader, choice, or_word, whole

Grid = Literal["square", "hex"]
Initiative = Literal["individual", "side"]
Aiming = Literal["free", "square"]
Victory = Literal["auto", "host", "goals"]
Hindrance = Literal["penalty", "disadvantage"]
Band = Literal["small", "medium", "large", "huge", "gargantuan"]

_BY_BAND = Keyed(choice(Band))
_Row = Annotated[Mapping[str, Annotated[Sequence[Zone], Many()]], _BY_BAND]


def _read_degrees(value: Any) -> int:
    if (count := whole(2, 4).read(value)) == 3:
        raise refusal("must be 2 or 4, not 3")
    return int(count)


class Rules(Entry):
    """The settings of a battle."""

    grid: Annotated[Grid, choice(Grid, squares="square", hexes="hex", hexagonal="hex")] = about(
        "square", "The shape of the cells. On hexes, odd rows sit half a cell to the right."
    )
    initiative: Annotated[Initiative, choice(Initiative)] = about(
        "individual", "Whether each creature rolls initiative, or each team acts as one."
    )
    action_points: Points = about(3, "Action Points in a turn.")
    reaction_points: Points = about(2, "Reaction Points in a round.")
    strain_limit: Points = about(3, "The most Strain that a creature can take by Pushing.")
    max_rounds: Annotated[int | Literal["none"], or_word(whole(1, limits.ROUNDS), "none", "none")] = about(
        100, 'The battle is a draw after this many rounds; or "none", which batch runs refuse.'
    )
    critical_hits: Annotated[bool | Literal["dice"], or_word(FLAG, "dice", "dice")] = about(
        False, 'A natural 20 doubles the damage; or with "dice", its dice are rolled twice.'
    )
    wounds: Flag = about(True, "A part at 0 hit points can be disabled.")
    aiming: Annotated[Aiming, choice(Aiming)] = about(
        "free", "Whether a called shot always finds its part, or needs a d10 on the aiming square."
    )
    victory: Annotated[Victory, choice(Victory)] = about(
        "auto", "What ends the battle: goals or the last side standing (auto), the host game, or only goals."
    )
    roll_for_objects: Flag = about(True, "Attacks on objects are rolled; otherwise they hit.")
    max_summons: Annotated[int, whole(0, limits.SUMMONS)] = about(
        100, "The most creatures that can be summoned in all."
    )
    reachable: Annotated[Mapping[str, _Row], _BY_BAND] = about(
        EMPTY, "Cells of the size table to replace: attacker's band, target's band, the zones that melee can strike."
    )
    cover: Flag | None = about(
        None, "Low cover and objects protect those behind them. Left out: on with low cover or corner_cover."
    )
    corner_cover: Annotated[int, whole(0, limits.BONUS)] = about(
        0, "The cover of a target that is seen past the corner of a wall."
    )
    flanking: Flag = about(False, "A creature threatened from opposite sides is Off-Guard to those melee attacks.")
    fog: Flag = about(False, "A side knows only the enemies that one of its creatures sees.")
    reaction_attack_cost: Points = about(2, "The RP that a Reaction Attack costs.")
    draw_cost: Points = about(1, "The AP to draw a weapon.")
    save_degrees: Annotated[int, Reader(_read_degrees, {"enum": [2, 4]})] = about(
        4, "With 2, a save only succeeds or fails, and a success halves an area's damage and avoids its effects."
    )
    ability_saves: Flag = about(False, "Fortitude, Reflex and Will are the Constitution, Dexterity and Wisdom saves.")
    advantage_adds: Flag = about(True, "Levels of Advantage add up. Otherwise there is one at most, which any cancels.")
    long_range: Annotated[Hindrance, choice(Hindrance)] = about(
        "penalty", "What a ranged attack suffers beyond its first increment."
    )
    point_blank: Annotated[Hindrance, choice(Hindrance)] = about(
        "penalty", "A penalty to shoot at one that threatens the shooter; or Disadvantage with any enemy beside it."
    )
    into_melee: Flag = about(True, "Shooting into melee takes a penalty.")
    scatter: Flag = about(True, "Grenades and splash weapons can land away from where they were aimed.")
    reach_by_size: Flag = about(True, "Natural reach grows with size. Otherwise it is 5 ft.")
