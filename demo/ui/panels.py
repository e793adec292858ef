"""The frame around the map: the initiative order, the teams, the log and the result."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import pygame
from pygame import Rect

from affray.demo.art import theme
from affray.demo.art.canvas import stamp
from affray.demo.art.text import BODY, HEADING, SMALL, TITLE, label, wrap, write
from affray.demo.art.tokens import draw_health_bar, ring, token
from affray.demo.playback.base import Playback
from affray.demo.playback.log import goal_in_words
from affray.demo.ui.widgets import GAP, Button, Interface, Line, Tip, heading
from affray.events import Figure

TEAM_ROW = 30

_SLOT = 38
_LOG_LINE = 16
_REASONS = {
    "last_standing": "The last side standing",
    "nobody_standing": "Nobody is left standing",
    "round_limit": "Time ran out",
    "stalemate": "Neither side can get at the other",
    "survived": "They held out",
    "reached": "The goal was reached",
    "quarry_defeated": "The one to be defeated is down",
    "host_decided": "",
}


def draw_header(
    ui: Interface, place: Rect, playback: Playback, caption: str, select: Callable[[int], None]
) -> Figure | None:
    """Draw the title and the initiative order. Returns the creature under the mouse."""
    ui.panel(place)
    room = min(300, place.width // 3)
    title = write(ui.surface, playback.title or "A battle", (16, place.y + 10), size=HEADING - 2, width=room)
    round = write(ui.surface, f"Round {max(1, playback.round):,}", (16, place.y + 32), theme.GOLD, SMALL)
    note = write(ui.surface, caption, (round.right + 10, round.y), theme.FAINT, SMALL, width=room - round.width)
    left = max(title.right, note.right, 180) + 24
    slots, fitting = playback.initiative(), max(1, (place.right - left - 8) // _SLOT)
    turn = next((index for index, slot in enumerate(slots) if slot.active), 0)
    first, hovered = max(0, min(turn - fitting // 3, len(slots) - fitting)), None
    for index, (figure, members, active) in enumerate(slots[first : first + fitting]):
        spot, style = Rect(left + index * _SLOT, place.y, _SLOT, place.height), playback.style(figure.team)
        centre = (spot.centerx, spot.y + 22)
        if active:
            stamp(ui.surface, ring(theme.WHITE, style, 28), centre)
        stamp(ui.surface, playback.looks.picture(figure, style, 28), centre, 0.45 if first + index < turn else 1)
        if members > 1:
            write(ui.surface, f"×{members}", (spot.centerx, spot.y + 41), theme.MUTED, SMALL - 3, anchor="midtop")
        else:
            draw_health_bar(ui.surface, Rect(spot.centerx - 11, spot.y + 44, 22, 3), figure.hp / max(1, figure.max_hp))
        if ui.hotspot(figure.label, spot, partial(select, figure.id)):
            others = f" and {members - 1:,} more" * (members > 1)
            ui.tip = Tip([heading(label(figure.label) + others), Line(f"Initiative {figure.initiative}")])
            hovered = figure
    return hovered


def draw_teams(
    ui: Interface, place: Rect, playback: Playback, first: int, toggle: Callable[[str], None] | None
) -> None:
    """A row for each team that fits, from the `first`, with a button that takes it over or hands it back."""
    battle = playback.battle
    states = battle.teams if battle else ()
    for index, count in islice(enumerate(playback.standing()), first, first + place.height // TEAM_ROW):
        name = playback.teams[index]
        row = Rect(place.x, place.y + (index - first) * TEAM_ROW, place.width, TEAM_ROW - 4)
        if states and toggle:
            played = states[index].ai == "human"
            key = f"f{index + 1}" if index < 4 else ""
            button = Button("Playing" if played else "Take over", partial(toggle, name), key, chosen=played)
            ui.button(button, Rect(row.right - 104, row.y, 104, row.height))
            row.width -= 114
        stamp(ui.surface, token("", playback.style(name), 20), (row.x + 10, row.centery))
        is_veiled = playback.side is not None and playback.side not in (name, *states[index].allies)
        tally = f"{count:,}" + " in sight" * is_veiled
        standing = write(ui.surface, tally, (row.right, row.centery + 1), theme.MUTED, anchor="midright")
        room = standing.x - row.x - 36
        write(ui.surface, label(name), (row.x + 28, row.centery + 1), anchor="midleft", width=room)
        if battle and row.collidepoint(ui.mouse):
            goal, ai = goal_in_words(states[index].goal, battle.scenario.rules.victory), states[index].ai
            player = "you" if ai == "human" else f"the {ai} AI" if isinstance(ai, str) else "a bot"
            lines = [Line(f"Played by {player}."), Line(f"To win: {goal}." * bool(goal))]
            ui.tip = Tip([heading(label(name), tally + " standing" * (not is_veiled)), *lines])


def draw_log(ui: Interface, place: Rect, playback: Playback, skipped: int) -> int | None:
    """The newest entries, but for the last `skipped`. Returns the creature of the one under the mouse."""
    shown, height, hovered = [], 0, None
    for entry in islice(reversed(playback.log), skipped, None):
        lines = wrap(entry.text, SMALL, place.width - 12)
        height += len(lines) * _LOG_LINE
        shown.append((entry, lines, height))
        if height > place.height:
            break
        height += 9 if entry.style is not None or entry.colour == theme.GOLD else 3
    for (_, colour, style, creature), lines, above in shown:
        top = min(place.bottom, place.top + height) - above
        if Rect(place.x, top, place.width, len(lines) * _LOG_LINE).clip(place).collidepoint(ui.mouse):
            hovered = creature
        for row, line in enumerate(lines):
            if top + row * _LOG_LINE >= place.top:
                write(ui.surface, line, (place.x + 12, top + row * _LOG_LINE), colour, SMALL)
        if style is not None and top >= place.top:
            mark = Rect(place.x, top, 4, len(lines) * _LOG_LINE - 3)
            pygame.draw.rect(ui.surface, theme.team_colour(style), mark, border_radius=2)
    return hovered


def draw_dialog(ui: Interface, question: str, note: str, buttons: Sequence[Button]) -> None:
    """Nothing else can be clicked or pressed until it is answered."""
    window = ui.surface.get_rect()
    ui.surface.fill((110, 110, 120), special_flags=pygame.BLEND_RGB_MULT)
    ui.hotspot("", window)
    ui.keys, ui.tip = {}, None
    box = Rect(0, 0, 420, 150)
    box.center = window.center
    ui.panel(box, floating=True)
    write(ui.surface, question, (box.centerx, box.y + 26), size=HEADING, anchor="midtop")
    write(ui.surface, note, (box.centerx, box.y + 60), theme.MUTED, anchor="midtop")
    _draw_row(ui, box, buttons)


def _draw_row(ui: Interface, box: Rect, buttons: Sequence[Button]) -> None:
    x = box.centerx - sum(button.width + GAP for button in buttons) // 2
    for button in buttons:
        ui.button(button, Rect(x, box.bottom - 50, button.width, 32))
        x += button.width + GAP


def draw_result(ui: Interface, view: Rect, playback: Playback, buttons: Sequence[Button]) -> None:
    ending = playback.ending
    assert ending
    box = Rect(0, 0, min(460, view.width - 16), 216 if buttons else 164)
    box.center = view.center
    ui.panel(box, floating=True)
    drawn = ending.winner is None
    played = {each.name for each in playback.battle.teams if each.ai == "human"} if playback.battle else set()
    result = playback.battle.result if playback.battle else None
    lost = bool(played and result and played.isdisjoint(result.winners))
    word, colour = ("Draw", theme.INK) if drawn else ("Defeat", theme.HARM) if lost else ("Victory", theme.GOLD)
    stamp(
        ui.surface,
        token("skull" if lost or drawn else "sword", playback.style(ending.winner), 56),
        (box.centerx, box.y),
    )
    centred = partial(write, ui.surface, anchor="midtop", width=box.width - 32)
    centred(word, (box.centerx, box.y + 40), colour, TITLE)
    winners = " and ".join(result.winners) if result else ending.winner
    outcome = f"The field goes to {winners}" if winners else "Nobody wins"
    centred(f"{outcome} in round {ending.rounds:,}", (box.centerx, box.y + 86), size=BODY)
    centred(_REASONS.get(ending.reason, label(ending.reason)), (box.centerx, box.y + 110), theme.MUTED, SMALL)
    standing = ", ".join(f"{name} {count:,}" for name, count in zip(playback.teams, playback.standing(), strict=True))
    centred(f"Standing: {standing}", (box.centerx, box.y + 130), theme.MUTED, SMALL)
    _draw_row(ui, box, buttons)
