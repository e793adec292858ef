"""One creature in full: its body, points, weapons and conditions."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from affray.demo.art import body_diagram, theme
from affray.demo.art.badges import MEANINGS
from affray.demo.art.canvas import stamp
from affray.demo.art.text import BODY, SMALL, label, measure, write
from affray.demo.art.theme import Colour, mix
from affray.demo.art.tokens import draw_health_bar
from affray.demo.playback.base import Playback
from affray.demo.ui.consequences import condition_words
from affray.demo.ui.widgets import Interface, Line, Tip, heading
from affray.demo.ui.wording import defences, passive_words, sentences
from affray.events import ConditionState, Figure, PartState, WeaponState

HEIGHT = 284

_LINE = 19
_MOST_FACTS = 8
_MOST_NUMBERED_PARTS = 16


class _Chip(NamedTuple):
    text: str
    colour: Colour
    meaning: str = ""


def draw_card(ui: Interface, place: Rect, figure: Figure, playback: Playback) -> None:
    surface = ui.surface
    stamp(surface, playback.looks.picture(figure, playback.style(figure.team), 38), (place.x + 19, place.y + 20))
    x, room = place.x + 48, place.width - 48
    write(surface, label(figure.label), (x, place.y + 3), size=BODY + 2, width=room)
    state = "" if figure.status == "active" else f", {figure.status}"
    write(surface, label(f"{figure.size} {figure.kind}{state}"), (x, place.y + 23), theme.MUTED, SMALL, width=room)
    hp = write(surface, _health(figure), (place.right, place.y + 55), size=SMALL, anchor="midright")
    bar, whole = Rect(place.x, place.y + 50, max(1, hp.x - place.x - 10), 8), max(1, figure.max_hp)
    draw_health_bar(surface, bar, figure.hp / whole, figure.temporary_hp / whole)

    body = Rect(place.x - 6, place.y + 68, 164, 164)
    if name := draw_body(ui, body, figure):
        part = next(part for part in figure.parts if part.name == name)
        ui.tip = Tip(
            [heading(label(name), f"{part.hp} / {part.max_hp}"), *[Line("Disabled", theme.HARM)] * part.wounded]
        )
    column = Rect(body.right + 8, body.y + 4, place.right - body.right - 8, _LINE)
    facts = list(_facts(figure))
    if Rect(column.topleft, (column.width, body.height)).collidepoint(ui.mouse):
        ui.tip = Tip(facts)  # With any that are cut short or left out.
    for line in facts[:_MOST_FACTS]:
        value = write(surface, line.value, column.topright, size=SMALL, anchor="topright")
        write(surface, line.text, column.topleft, line.colour, SMALL, width=column.width - value.width - 4)
        column.y += _LINE + 5 * (line.text == "Strain")
    _draw_chips(ui, Rect(place.x, body.bottom + 4, place.width, 20), list(_traits(figure, playback)))
    _draw_chips(ui, Rect(place.x, body.bottom + 28, place.width, 20), list(_conditions(figure, playback)))


def creature_lines(figure: Figure, playback: Playback) -> Iterator[Line]:
    """The gist of its card, for a tooltip."""
    yield heading(label(figure.label), f"AC {figure.ac}")
    yield Line(_health(figure) + f", {figure.status}" * (figure.status != "active"))
    yield from (Line(MEANINGS[name], theme.GOLD) for name in playback.looks.badges(figure))
    yield from (Line(label(name), theme.MUTED, str(left)) for name, left in figure.counters.items())
    if (entry := playback.looks.entry(figure)) and entry.cover:
        yield Line(f"It gives +{entry.cover} AC to those behind it", theme.HEALTH)
    for chip in (*_traits(figure, playback), *_conditions(figure, playback)):
        yield Line(f"{chip.text}: {chip.meaning}" if chip.meaning else chip.text, chip.colour)


def _health(figure: Figure) -> str:
    notes = f" +{figure.temporary_hp:,} temporary" * (figure.temporary_hp > 0)
    return f"{figure.hp:,} / {figure.max_hp:,} HP{notes}" + f" ({figure.nonlethal} nonlethal)" * (figure.nonlethal > 0)


def draw_body(ui: Interface, place: Rect, figure: Figure, exposed: Collection[str] | None = None) -> str | None:
    """Draw each part with its hit points, grey unless it is `exposed`. Returns the one under the mouse."""
    plan, half = tuple((part.name, part.zone) for part in figure.parts), place.width / 2
    lit = (
        body_diagram.part_at(plan, (Vector2(ui.mouse) - place.center) / half) if place.collidepoint(ui.mouse) else None
    )
    colours = {part.name: _colour(part, exposed is None or part.name in exposed) for part in figure.parts}
    ui.surface.blit(body_diagram.diagram(plan, tuple(colours.values()), lit, place.width), place)
    if len(plan) <= _MOST_NUMBERED_PARTS:
        pools = {part.name: "×" if part.wounded else str(part.hp) for part in figure.parts}
        for limb in body_diagram.lay_out(plan):
            ink = theme.NIGHT if sum(colours[limb.name]) > 330 else theme.MUTED
            at = place.center + limb.middle * half + Vector2(0, 1)
            write(ui.surface, pools[limb.name], at, ink, SMALL if half < 100 else BODY, anchor="center")
    return lit


def _colour(part: PartState, exposed: bool) -> Colour:
    if not exposed:
        return theme.RAISED
    if part.wounded:
        return mix(theme.HARM, theme.NIGHT, 0.6)
    return theme.health_colour(part.hp / part.max_hp if part.max_hp else 1)


def _facts(figure: Figure) -> Iterator[Line]:
    yield Line("AC", value=str(figure.ac))
    if figure.team is None:
        return
    yield Line("Action points", value=str(figure.action_points))
    yield Line("Reaction points", value=str(figure.reaction_points))
    yield Line("Strain", value=str(figure.strain))
    yield from (Line(label(name), theme.SHIELD, str(left)) for name, left in figure.counters.items())
    weapons = [weapon for weapon in figure.weapons if weapon.name != "unarmed"] or figure.weapons
    for weapon in sorted(weapons, key=lambda weapon: not weapon.in_hand):
        yield Line(label(weapon.name), theme.GOLD if weapon.in_hand else theme.MUTED, _ammunition(weapon))


def _ammunition(weapon: WeaponState) -> str:
    if weapon.dropped_at:
        return "dropped"
    if weapon.loaded is None:
        return ""
    return f"{weapon.loaded}+{weapon.spare}" if weapon.spare else f"{weapon.loaded}/{weapon.capacity}"


def _traits(figure: Figure, playback: Playback) -> Iterator[_Chip]:
    """What it is weak to, what it resists, and its passives."""
    if playback.battle and (entry := playback.looks.entry(figure)):
        for title, names in defences(entry):
            if title == "Weak to":
                yield _Chip(f"{title} {names}", theme.HARM, "It takes double damage.")
            elif entry.type != "object":
                yield _Chip(f"{title} {names}", theme.STRIDE)
        for name, passive in playback.looks.passives(figure).items():
            yield _Chip(label(name), theme.GOLD, passive_words(playback.battle.scenario, passive))


def _conditions(figure: Figure, playback: Playback) -> Iterator[_Chip]:
    for each in figure.conditions:
        meaning = condition_words(playback.battle.scenario, each.name) if playback.battle else ""
        yield _Chip(label(each.name), theme.MAGIC, sentences([meaning, _ends(each)]))


def _draw_chips(ui: Interface, row: Rect, chips: Sequence[_Chip]) -> None:
    """Those that do not fit are cut short; the tooltip has them all."""
    x = row.x
    for index, (text, colour, _) in enumerate(chips):
        share = max((row.right - x) // (len(chips) - index) - 4, 24)
        spare = row.right - x - sum(min(measure(each.text, SMALL) + 18, 64) for each in chips[index + 1 :])
        width = min(measure(text, SMALL) + 14, max(share, spare))
        if (chip := Rect(x, row.y, width, row.height)).right <= row.right:
            pygame.draw.rect(ui.surface, mix(colour, theme.PANEL, 0.78), chip, border_radius=10)
            write(ui.surface, text, (chip.centerx, chip.centery + 1), colour, SMALL, anchor="center", width=width - 8)
        x = chip.right + 4
    if chips and row.collidepoint(ui.mouse):
        ui.tip = Tip([line for each in chips for line in (Line(each.text, each.colour), Line(each.meaning))])


def _ends(condition: ConditionState) -> str:
    ways = [
        f"after {condition.rounds} more of its turns" if condition.rounds else "",
        f"on a flat check of {condition.flat_check}" if condition.flat_check else "",
        f"for {condition.end_cost} AP" if condition.end_cost else "",
        "when the wound is healed" if condition.from_wound else "",
    ]
    return f"Ends {', or '.join(filter(None, ways))}" if any(ways) else "Does not end by itself"
