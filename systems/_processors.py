"""The stock Processors."""

from typing import TYPE_CHECKING, Protocol

import esper

if TYPE_CHECKING:
    from affray.systems.engine import Engine


class _Battle(Protocol):
    def _ready_engine(self) -> "Engine | None":
        """Its engine, once that has what earlier Processors did to the world; None if it is only to be judged."""

    def _run_victory(self) -> None:
        """Judge it, with its subscribers heard first."""


class TurnProcessor(esper.Processor):
    """When the active group is done, begins the next group's turns, and the next round if need be."""

    priority = 600

    def process(self, battle: _Battle) -> None:
        """Run the system once."""
        if engine := battle._ready_engine():
            engine.run_turns()


class TacticsProcessor(esper.Processor):
    """Writes the `Intent` of each acting creature that an AI controls, unless the host has written one."""

    priority = 500

    def process(self, battle: _Battle) -> None:
        """Run the system once."""
        if engine := battle._ready_engine():
            engine.run_tactics()


class MovementProcessor(esper.Processor):
    """Carries out moves, Steps, Dashes and standing up, with the reactions that they provoke."""

    priority = 400

    def process(self, battle: _Battle) -> None:
        """Run the system once."""
        if engine := battle._ready_engine():
            engine.run_movement()


class AttackProcessor(esper.Processor):
    """Carries out attacks, techniques and abilities, the handling of weapons, and the Defensive Action."""

    priority = 300

    def process(self, battle: _Battle) -> None:
        """Run the system once."""
        if engine := battle._ready_engine():
            engine.run_attacks()


class ConditionProcessor(esper.Processor):
    """Shakes conditions off, and ends turns: bleeding, flat checks and durations."""

    priority = 200

    def process(self, battle: _Battle) -> None:
        """Run the system once."""
        if engine := battle._ready_engine():
            engine.run_conditions()


class VictoryProcessor(esper.Processor):
    """Ends the battle when a side has won, or none can. The subscribers hear of the tick first, and may avert that."""

    priority = 100

    def process(self, battle: _Battle) -> None:
        """Run the system once."""
        battle._run_victory()


STOCK = (TurnProcessor, TacticsProcessor, MovementProcessor, AttackProcessor, ConditionProcessor, VictoryProcessor)
