"""Effects, as lists of operations."""

from collections.abc import Iterator, Sequence
from typing import get_args

from affray._compile.conditions import SAVES, affliction
from affray._compile.rows import UNTYPED, Row, Rows, bits, cells
from affray._spec.effects import GROUPS, AnyEffect, Recipient
from affray._spec.values import TypeName
from affray.fastcore.core import NONE, Tag, Whom

CREATURE_TYPES: tuple[TypeName, ...] = get_args(TypeName)

_WHOM = dict(zip(get_args(Recipient), Whom, strict=True))
_ORDER = sorted(Tag, key=lambda tag: (tag != Tag.OP_MAX_HP, tag))  # So that healing can fill what is added.
_KEYS = {tag: tag.name.lower().removeprefix("op_") for tag in _ORDER}


def add_effects(
    rows: Rows,
    effects: Sequence[AnyEffect],
    damage_type: str = UNTYPED,
    harmful: bool = False,
    heal: str | None = None,
    tags: int = 0,
) -> Row:
    """The fields that point to the effects of a strike, an option or a passive.

    `harmful` says that it deals damage itself, and `tags` are its own. An ability's `heal` is an effect before the
    others, with no save.
    """
    written = []
    if dice := rows.dice_index(heal):
        written.append(_listing(rows, [{"tag": Tag.OP_HEAL, "damage": {"dice": dice}}]))
    for effect in effects:
        own_type = effect.damage_type or damage_type
        own_tags = [*effect.traits, *[own_type] * bool(effect.damage), *rows.names_of(effect.condition)]
        saved = add_effects(rows, getattr(effect, "on_save", ()), damage_type, False, None, tags)
        row = {
            "dc": effect.dc if isinstance(effect.dc, int) else NONE,
            "dc_formula": rows.dice_index(effect.dc) if isinstance(effect.dc, str) else 0,
            "save": SAVES[effect.save],
            "margin": effect.critical.margin or 0,
            "needs_damage": effect.needs_damage and harmful,
            "half_on_save": effect.half_on_save,
            "immune": bits(map(CREATURE_TYPES.index, effect.immune)),
            "to": _WHOM[effect.to],
            "within": cells(effect.within or 0) if effect.to in GROUPS else 0,
            "when": rows.test(effect.when),
            "tags": tags | rows.tag_bits(own_tags),
            "first_saved": saved["first_effect"],
            "saved_count": saved["effect_count"],
        }
        written.append(row | _listing(rows, list(_operations(rows, effect, own_type))))
    return {"first_effect": rows.add("effects", *written), "effect_count": len(written)}


def _listing(rows: Rows, operations: Sequence[Row]) -> Row:
    return {"first_operation": rows.add("operations", *operations), "operation_count": len(operations)}


def _operations(rows: Rows, effect: AnyEffect, damage_type: str) -> Iterator[Row]:
    """For each key that has a Tag and is set. A flag needs no word here, and nor does a formula."""

    def formula(text: str | int) -> Row:
        return {"dice": rows.dice_index(text)}

    for tag, key in _KEYS.items():
        if not (value := getattr(effect, key)):
            continue
        if key == "condition":
            conditions, worse = rows.scenario.conditions, effect.critical.condition or value
            terms = {
                "usual": affliction(conditions[value], effect),
                "critical": affliction(conditions[worse], effect, critical=True),
            }
            yield {"tag": tag, "amount": rows.condition(value), "worse": rows.condition(worse), **terms}
        elif key == "cure":
            yield from ({"tag": tag, "amount": each} for each in rows.conditions_like(value))
        elif key == "counters":
            yield from ({"tag": tag, "amount": rows.counter(name), "damage": formula(value[name])} for name in value)
        elif key == "summon":
            stay = {"rounds": effect.rounds or 0}
            yield {"tag": tag, "amount": rows.kinds[value], "damage": formula(effect.count), "usual": stay}
        elif key == "hazard":
            radius = 0 if effect.to in GROUPS else cells(effect.within or 0)
            hazard = list(rows.scenario.hazards).index(value)
            yield {"tag": tag, "amount": hazard, "radius": radius, "usual": {"rounds": effect.rounds or 0}}
        elif key == "attack":
            yield {"tag": tag, "amount": rows.weapon(value)}
        elif key == "stabilize" and effect.damage:
            continue
        elif value is True:
            yield {"tag": tag, "amount": 1}
        elif (damage := rows.damage(value, damage_type) if key == "damage" else formula(value))["dice"]:
            manner = {"drains": effect.drain, "leeches": effect.leech, "stabilizes": effect.stabilize}
            yield {"tag": tag, "damage": damage, **(manner if key == "damage" else {})}


def operations_of(tables: dict[str, list[Row]], effect: int) -> list[Row]:
    row = tables["effects"][effect]
    return tables["operations"][row["first_operation"] : row["first_operation"] + row["operation_count"]]
