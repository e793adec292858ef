"""The map with all that is on it, and the tooltips of its cells."""

from collections.abc import Callable, Iterator

from pygame import Rect

from affray import Question
from affray.demo.art import theme
from affray.demo.art.text import SMALL, label, write
from affray.demo.art.theme import Colour
from affray.demo.board import terrain
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell
from affray.demo.playback.base import Playback
from affray.demo.playback.log import goal_in_words
from affray.demo.ui.card import creature_lines
from affray.demo.ui.orders import Orders
from affray.demo.ui.widgets import Interface, Line, Tip, heading
from affray.demo.ui.wording import hazard_words

GOAL_HEIGHT = 26

_GROUND = {
    terrain.WALL: "It stops all movement, sight and shots.",
    terrain.DIFFICULT: "It costs double to enter.",
    terrain.WATER: "Only swimmers and fliers can cross it.",
    terrain.GLASS: "It stops movement and shots, but not sight.",
    terrain.SMOKE: "It stops sight.",
    terrain.COVER: "It shields those beside it from shots that cross it.",
}


def draw_stage(
    ui: Interface,
    board: Board,
    playback: Playback,
    orders: Orders | None,
    cell: Cell | None,
    marked: dict[int, Colour],
    under: Callable[[], None] | None,
) -> None:
    """`cell` is under the mouse, `marked` get rings, and `under` is called between the ground and the rest."""
    ui.surface.set_clip(board.camera.view)
    board.begin(ui.surface, playback.terrain, playback.lit)
    board.hazards(playback.hazards)
    for team in playback.battle.teams if playback.battle else ():
        if team.goal and team.goal.reach:
            board.zone(team.goal.reach, theme.team_colour(playback.style(team.name)), "Goal")
    if under:
        under()
    if orders:
        aiming = cell if orders.called_target is None else None
        orders.draw(board, aiming, playback.style(orders.creature.team))
        ui.tip = orders.preview(aiming).tip if aiming else None
        ui.tip_side = -1 if board.pixel(orders.creature.cells[0]).x > ui.mouse[0] else 1
    if cell and not (ui.tip and playback.figure_at(cell)):
        lines = [*(ui.tip.lines if ui.tip else ()), *_cell_lines(playback, cell)]
        ui.tip = Tip(lines, ui.tip.bars if ui.tip else ())
    playback.draw(board, marked | _rings(board, playback, orders))
    ui.surface.set_clip(None)


def goal_text(playback: Playback, played: list[str]) -> str:
    """Those of the teams that are played; or if none is, any that is more than winning the fight."""
    if not (battle := playback.battle):
        return ""
    teams = [team for team in battle.teams if (team.name in played if played else team.goal)]
    victory = battle.scenario.rules.victory
    is_brief = len(teams) > 1 and victory == "auto"  # Then it goes without saying that the last side standing wins.
    goals = {team.name: goal_in_words(team.goal, "goals" if is_brief else victory) for team in teams}
    return "   ".join(
        f"{'You' if played == [name] else label(name)} must {goal}." for name, goal in goals.items() if goal
    )


def draw_goal(ui: Interface, place: Rect, text: str) -> None:
    ui.surface.fill(theme.RAISED, place)
    write(
        ui.surface, text, (place.x + 16, place.centery + 1), theme.GOLD, SMALL, anchor="midleft", width=place.width - 28
    )
    if ui.hotspot("", place):
        ui.tip = Tip([Line(text, theme.GOLD)])


def _rings(board: Board, playback: Playback, orders: Orders | None) -> dict[int, Colour]:
    if orders:
        colour = theme.HEALTH if orders.chosen and orders.chosen.aim == "ally" else theme.HARM
        targets = orders.targets if board.camera.scale >= terrain.DETAILED else ()
        return dict.fromkeys(targets, colour) | {orders.creature.id: theme.WHITE}
    if isinstance(question := playback.decision, Question):
        return {question.creature: theme.WHITE, question.target: theme.HARM}
    return {} if playback.actor is None else {playback.actor: theme.WHITE}


def _cell_lines(playback: Playback, cell: Cell) -> Iterator[Line]:
    battle, ground = playback.battle, playback.terrain[cell[1], cell[0]]
    if figure := playback.figure_at(cell):
        yield from creature_lines(figure, playback)
    if ground != terrain.OPEN:
        yield from (heading(terrain.NAMES[ground]), Line(_GROUND[ground]))
    for name in playback.hazards.get(cell, ()):
        yield from (heading(label(name)), Line(hazard_words(battle.scenario, name) if battle else ""))
    is_dark = playback.lit is not None and not playback.lit[cell[1], cell[0]]
    yield Line(f"{cell}{', out of sight' * is_dark}", theme.FAINT)
