"""The settings of a battle."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from affray._spec import limits
from affray._spec.bodies import Zone
from affray._spec.model import EMPTY, about
from affray._spec.values import Entry, Flag, Keyed, Many, Points, choice, or_word, whole

Grid = Literal["square", "hex"]
Initiative = Literal["individual", "side"]
Aiming = Literal["free", "square"]
Victory = Literal["auto", "host", "goals"]
Band = Literal["small", "medium", "large", "huge", "gargantuan"]

_BY_BAND = Keyed(choice(Band))
_Row = Annotated[Mapping[str, Annotated[Sequence[Zone], Many()]], _BY_BAND]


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
    critical_hits: Flag = about(False, "A natural 20 doubles the damage.")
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
