"""Teams, their units and their goals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from affray._spec import limits
from affray._spec.ais import AI_NAME
from affray._spec.creatures import HIT_POINTS
from affray._spec.deferral import Field
from affray._spec.map import SIDE
from affray._spec.model import EMPTY, Model, about, to_json_data
from affray._spec.names import quote
from affray._spec.problems import Problem, refusal
from affray._spec.values import NAME, Entry, Keyed, Many, Name, Names, Reader, ReaderOf, Round, choice, read_each, whole

StanceName = Literal["advance", "hold", "asleep"]

_COORDINATE = whole(0, limits.MAP_SIDE - 1)
_COUNT = whole(0, limits.CREATURES)


def _numbers(form: str, *readers: Reader) -> Reader:
    def read(value: Any) -> tuple[int, ...]:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if not isinstance(value, list | tuple) or len(value) != len(readers):
            raise refusal(f"must be {form}, not {quote(value)}")
        return tuple(read_each(enumerate(zip(readers, value, strict=True)), lambda pair: pair[0].read(pair[1])))

    size = len(readers)
    return Reader(
        read, {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": size, "maxItems": size}
    )


CELL = _numbers("a cell, [x, y]", _COORDINATE, _COORDINATE)

Cell = Annotated[tuple[int, int], CELL]
Rectangle = Annotated[
    tuple[int, int, int, int], _numbers("[x, y, width, height]", _COORDINATE, _COORDINATE, SIDE, SIDE)
]
Stance = Annotated[StanceName, choice(StanceName)]


class Individual(Entry):
    """One unit with particulars of its own."""

    name: Name | None = about(None, "Its name in events, results and goals.")
    at: Cell | None = about(None, "The top left cell of its footprint. Left out: in the deploy zone.")
    current_hp: Annotated[int, HIT_POINTS] | None = about(
        None, "The hit points that it starts with; more than its maximum raise that. Left out: all."
    )
    arrives: Round | None = about(None, "The round in which it arrives. Left out: with its team or wave.")
    stance: Stance | None = about(None, "Its own stance. Left out: its team's.")
    conditions: Names = about((), "Conditions that it starts with, which end as they usually do.")


def _read_unit(value: Any) -> Any:
    if isinstance(value, Individual):
        return value
    if isinstance(value, Mapping):
        return Individual(**to_json_data(value))
    if isinstance(value, list | tuple) or hasattr(value, "shape"):
        return CELL.read(value)
    raise refusal(f'must be a cell, [x, y], or a table such as {{ name = "Mira" }}, not {quote(value)}')


def _read_units(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping | Individual):
        return (_read_unit(value),)
    if not isinstance(value, list | tuple):
        return _COUNT.read(value)
    if len(value) == 2 and all(isinstance(item, int) for item in value):
        raise refusal(f"must be a list of cells; for one unit write [[{quote(value[0])}, {quote(value[1])}]]")
    return tuple(read_each(enumerate(value), _read_unit))


_Group = Annotated[
    int | Sequence[tuple[int, int] | Individual],
    ReaderOf(_read_units, Annotated[int, _COUNT] | list[Cell | Individual] | Individual, to_json_data),
]
Units = Annotated[Mapping[str, _Group], Keyed(NAME)]


class Wave(Entry):
    """Units that arrive in a later round."""

    round: Round = Field(description="The round in which they arrive.")
    units: Units = Field(description="By kind of creature: a count, or a list of cells or individuals.")
    deploy: Rectangle | None = about(None, "Where they arrive: x, y, width, height. Left out: the team's zone.")


class Goal(Model):
    """Ways for a team to win. Any one of them is enough."""

    survive: Round | None = about(None, "Have someone standing at the end of this round.")
    reach: Rectangle | None = about(None, "Get into this zone: x, y, width, height.")
    count: Annotated[int, whole(1, limits.CREATURES)] = about(1, "How many must be in the zone.")
    unit: Name | None = about(None, "The named unit that must be in the zone.")
    defeat: Names = about((), "Defeat the unit of this name, or all of these.")

    def _faults(self) -> Iterator[Problem]:
        if self.reach is None and (self.unit is not None or self.count != 1):
            yield Problem(("reach",), "is required with count or unit")
        if self.unit is not None and self.count != 1:
            yield Problem(("count",), "give a count or a unit, not both")


class Team(Entry):
    """A side in the battle."""

    ai: Annotated[str, AI_NAME] = about("tactical", "Who chooses its actions.")
    deploy: Rectangle | None = about(None, "Where units are placed: x, y, width, height. Left out: a side of the map.")
    units: Units = about(EMPTY, "By kind of creature: a count, or a list of cells or individuals.")
    allies: Names = about((), "Teams on its side. An alliance holds both ways.")
    stance: Stance = about("advance", "Whether its units seek the enemy, keep their ground or start asleep.")
    goal: Goal | None = about(None, "Other ways to win than being the last standing.")
    waves: Annotated[Sequence[Wave], Many()] = about((), "Units that arrive later.")
