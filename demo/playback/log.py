"""What is said of a battle."""

from collections import deque
from typing import NamedTuple

from affray import Battle, events
from affray.demo.art import theme
from affray.demo.art.text import label
from affray.demo.art.theme import Colour
from affray.events import Event, Scene
from affray.spec import Goal

_LENGTH = 500
_TONES: dict[type[Event], Colour] = {
    events.RoundBegan: theme.GOLD,
    events.BattleEnded: theme.GOLD,
    events.Rewound: theme.GOLD,
    events.Acted: theme.INK,
    events.Triggered: theme.INK,
    events.Damaged: theme.HURT,
    events.Fell: theme.HARM,
    events.Wounded: theme.HARM,
    events.Healed: theme.HEALTH,
    events.ConditionGained: theme.MAGIC,
}


class LogEntry(NamedTuple):
    """A line of the log. One that starts an action has the actor's team style, and any may be about a creature."""

    text: str
    colour: Colour
    style: int | None = None
    creature: int | None = None


class Log(deque[LogEntry]):
    """The latest entries, oldest first."""

    def __init__(self) -> None:
        super().__init__(maxlen=_LENGTH)

    def introduce(self, battle: Battle) -> None:
        """What it is about, and how each team can win."""
        if battle.scenario.description:
            self.append(LogEntry(battle.scenario.description, theme.INK))
        team_styles = theme.team_styles(tuple(team.name for team in battle.teams))
        for team in battle.teams:
            if goal := goal_in_words(team.goal, battle.scenario.rules.victory):
                self.append(LogEntry(f"{label(team.name)} must {goal}.", theme.MUTED, team_styles[team.name]))

    def add_event(self, event: Event, scene: Scene) -> None:
        if text := scene.describe(event):
            actor = scene.figures[event.creature] if isinstance(event, events.Acted | events.Moved) else None
            style = theme.team_styles(scene.teams)[actor.team] if actor else None
            self.append(LogEntry(text, _TONES.get(type(event), theme.MUTED), style, getattr(event, "creature", None)))


def goal_in_words(goal: Goal | None, victory: str) -> str:
    """Under that `rules.victory`. Empty if the host decides."""
    if victory == "host":
        return ""
    ways = []
    if goal and goal.survive:
        ways.append(f"survive {goal.survive} rounds")
    if goal and goal.reach:
        who = goal.unit or f"{goal.count} of the team" * (goal.count > 1)
        ways.append(f"bring {who} to the chequered zone" if who else "reach the chequered zone")
    if goal and goal.defeat:
        ways.append(f"defeat {' and '.join(goal.defeat)}")
    return ", or ".join(ways + ["be the last side standing"] * (victory == "auto"))
