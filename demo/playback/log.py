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
    """A line of the log. One that starts an action has the actor's team style."""

    text: str
    colour: Colour
    style: int | None = None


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
            self.append(
                LogEntry(f"{label(team.name)} must {goal_in_words(team.goal)}.", theme.MUTED, team_styles[team.name])
            )

    def add_event(self, event: Event, scene: Scene) -> None:
        if text := scene.describe(event):
            actor = scene.figures[event.creature] if isinstance(event, events.Acted | events.Moved) else None
            style = theme.team_styles(scene.teams)[actor.team] if actor else None
            self.append(LogEntry(text, _TONES.get(type(event), theme.MUTED), style))


def goal_in_words(goal: Goal | None) -> str:
    ways = []
    if goal and goal.survive:
        ways.append(f"survive {goal.survive} rounds")
    if goal and goal.reach:
        ways.append(f"bring {goal.unit or goal.count} to the marked zone")
    if goal and goal.defeat:
        ways.append(f"defeat {' and '.join(goal.defeat)}")
    return ", or ".join([*ways, "be the last side standing"])
