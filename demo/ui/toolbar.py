"""The player's controls, under the map: a turn's actions, a called shot, and the question of a reaction."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import Rect, Vector2

from affray import Action, Battle, Question
from affray.demo.art import theme
from affray.demo.art.text import BODY, SMALL, label, write
from affray.demo.ui.card import draw_body
from affray.demo.ui.formulas import words
from affray.demo.ui.odds import odds_tip
from affray.demo.ui.orders import Orders
from affray.demo.ui.widgets import GAP, Button, Interface, Line, Tip, flow
from affray.demo.ui.wording import passive_words, technique_words

HEIGHT = 112
"""With two rows of buttons."""

_ROW = 28
_MARGIN, _PROMPT_MARGIN = 12, 8
_TRIGGERS = {
    "provoked": "{} gives an opening",
    "moves_in_reach": "{} comes within reach",
    "moves_in_range": "{} moves in its sights",
    "own_miss": "It missed {}",
    "at_moment": "A passive can go off",
}


def draw_waiting(ui: Interface, place: Rect, text: str, button: Button | None) -> None:
    ui.panel(place)
    write(ui.surface, text, (place.centerx, place.centery - 20 * bool(button)), theme.FAINT, anchor="center")
    if button:
        ui.button(button, Rect(place.centerx - button.width // 2, place.centery, button.width, _ROW))


def draw_orders(ui: Interface, place: Rect, orders: Orders, others: Sequence[Button]) -> int:
    """`others` are the buttons that go beside the prompt. Returns the height that it took, which may be more."""
    creature = orders.creature
    buttons = [*_choice_buttons(orders), *_switches(orders)]
    prompt = _draw_buttons(ui, place, buttons)[0]
    for button in others:
        ui.button(button, Rect(prompt.right - button.width, prompt.y, button.width, prompt.height))
        prompt.width -= button.width + GAP
    name = write(ui.surface, label(creature.label), prompt.midleft, anchor="midleft", width=prompt.width // 2)
    means = f"{creature.action_points} AP and {creature.movement} ft left"
    left = write(ui.surface, means, (name.right + 12, name.centery + 1), theme.GOLD, SMALL, anchor="midleft")
    if (room := prompt.right - left.right - 16) > 150:
        at = (left.right + 12, left.centery)
        write(ui.surface, _advice(orders), at, theme.MUTED, SMALL, anchor="midleft", width=room)
    return place.bottom - prompt.top + _PROMPT_MARGIN


def draw_question(
    ui: Interface, place: Rect, battle: Battle, question: Question, answer: Callable[[Action | None], None]
) -> None:
    buttons = []
    for number, option in enumerate(question.options, 1):
        name = label(option.technique or option.ability or "Reaction Attack") + ", Pushed" * option.push
        manner = [words(option.weapon or ""), {True: "lethal", False: "nonlethal", None: ""}[option.lethal]]
        note = ", ".join(filter(None, [*manner, f"{battle.cost(question.creature, option)} RP"]))
        buttons.append(Button(name, partial(answer, option), _number_key(number), note, hint=_hint(battle, option)))
    buttons.append(Button("Let it pass", partial(answer, None), "return"))
    prompt, *places = _draw_buttons(ui, place, buttons)
    reactor, trigger = battle.creature(question.creature), question.triggers[0]
    other = "" if trigger == "at_moment" else battle.creature(question.target).label
    cause = label(_TRIGGERS.get(trigger, "{} acts").format(other))
    text = f"{label(reactor.label)} can react, with {reactor.reaction_points} RP. {cause}."
    write(ui.surface, text, prompt.midleft, theme.GOLD, anchor="midleft", width=prompt.width)
    for option, button, spot in zip(question.options, buttons, places, strict=False):
        if spot.collidepoint(ui.mouse) and option.verb == "attack":
            lines, bars = odds_tip(battle, question.creature, option, button.text)
            ui.tip = Tip([*lines, Line(button.hint)], bars)


def _hint(battle: Battle, reaction: Action) -> str:
    scenario = battle.scenario
    if reaction.technique:
        return technique_words(scenario, reaction.technique, reaction.weapon or "")
    passive = scenario.passives.get(reaction.ability or "")
    return passive_words(scenario, passive) if passive else ""


def draw_called_shot(ui: Interface, view: Rect, beside: Vector2, orders: Orders) -> None:
    """The called target's diagram, next to the pixel `beside`. A click on a part attacks it."""
    assert orders.called_target is not None
    figure, exposed = orders.battle.creature(orders.called_target).figure(), orders.exposed_parts()
    details = [detail for part in figure.parts for detail in part.details if detail in exposed]
    buttons = flow([Button(label(each), partial(_strike, orders, each)) for each in details], 234, _ROW - 4, 4)
    box = Rect(0, 0, 250, 272 + (buttons[-1][1].bottom if buttons else 0))
    side = 1 if beside.x + 320 < view.right else -1
    box.center = round(beside.x + side * 185), round(beside.y)
    box.clamp_ip(view.inflate(-8, -8))
    ui.panel(box, floating=True)
    write(ui.surface, f"Aim at {figure.label}", (box.centerx, box.y + 14), size=BODY, anchor="midtop", width=226)
    body = Rect(box.centerx - 110, box.y + 40, 220, 220)
    part = draw_body(ui, body, figure, exposed)
    ui.hotspot("Body", body, partial(_strike, orders, part) if part else None)
    for detail, (button, spot) in zip(details, buttons, strict=True):
        ui.button(button, spot := spot.move(box.x + 8, body.bottom + 4))
        part = detail if spot.collidepoint(ui.mouse) else part
    if part:
        ui.tip, ui.tip_side, ui.tip_clears = orders.called_shot(part).tip, side, box


def _strike(orders: Orders, part: str) -> None:
    if action := orders.called_shot(part).action:
        orders.act(action)


def _draw_buttons(ui: Interface, place: Rect, buttons: Sequence[Button]) -> list[Rect]:
    """Returns the place of the prompt above them, and then theirs."""
    rows = flow(buttons, place.width - 2 * _MARGIN, _ROW)
    height = max(place.height, rows[-1][1].bottom + HEIGHT - 2 * _ROW - GAP)
    panel = Rect(place.x, place.bottom - height, place.width, height)
    ui.panel(panel)
    prompt = Rect(panel.x + _MARGIN, panel.y + _PROMPT_MARGIN, panel.width - 2 * _MARGIN, _ROW)
    for button, spot in rows:
        spot.move_ip(prompt.x, prompt.bottom + GAP)
        ui.button(button, spot)
    return [prompt, *(spot for _, spot in rows)]


def _choice_buttons(orders: Orders) -> Iterator[Button]:
    number = 0
    for choice in orders.choices:
        numbered = choice.action.verb in ("attack", "use")
        number += numbered
        yield Button(
            choice.text,
            partial(orders.choose, choice),
            _number_key(number) if numbered else choice.key,
            f"{choice.cost} AP" * (choice.cost > 0),
            chosen=orders.chosen is not None and choice.text == orders.chosen.text and not choice.why_not,
            why_not=choice.why_not,
            hint=choice.hint,
        )


def _switches(orders: Orders) -> Iterator[Button]:
    creature, chosen = orders.creature, orders.chosen
    if any(each.push_cost is not None and not each.reaction for each in creature.techniques):
        hint = "A Pushed technique costs fewer action points, and adds 1 Strain. With too much Strain it cannot Push"
        yield Button("Push", orders.toggle_push, "p", chosen=orders.push, hint=hint)
    for switch in orders.switches():
        yield Button(switch.text, partial(orders.vary, switch.following), switch.key, hint=switch.hint)
    if orders.ground.reachable and not (chosen and chosen.aim == "cell"):
        hint = "Then click a cell for the move to pass through"
        yield Button("Waypoint", orders.toggle_routing, "w", chosen=orders.is_routing, hint=hint)
    if chosen and chosen.aim == "enemy" and chosen.action.verb == "attack":
        hint = "Then click an enemy, and a part of its body. A right click on an enemy does the same"
        yield Button("Called shot", orders.toggle_calling, "c", chosen=orders.calling, hint=hint)
    elif chosen and chosen.aim == "cell" and chosen.action.verb != "step":
        yield Button("Turn area", orders.turn_area, "t", hint="Face the template another way")


def _advice(orders: Orders) -> str:
    aim = orders.chosen.aim if orders.chosen and not orders.chosen.why_not else ""
    if orders.calling or orders.called_target is not None:
        return "Click an enemy to aim at." if orders.called_target is None else "Click a part."
    if orders.is_routing:
        return "Click a cell to pass through."
    advice = {"cell": "Click a cell to aim.", "ally": "Click an ally.", "enemy": "Click a cell or an enemy."}
    return advice.get(aim, "Click a cell to move." if orders.ground.reachable else "")


def _number_key(number: int) -> str:
    return str(number % 10) if number <= 10 else ""
