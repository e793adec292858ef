"""The host game's own rules, which run inside an action; and its own effects."""

import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from affray import spec
from affray._battle.combatant import Combatant
from affray._battle.core import Who
from affray._battle.hosting import Hosting
from affray._battle.lexicon import index_of, lexicon_of
from affray._spec import limits
from affray._spec.names import quote
from affray._spec.passives import RESCUES, MomentName
from affray._spec.problems import refusal
from affray._spec.values import NAME, read_each
from affray.fastcore.core import CELL_FEET, NONE, Need, On, Status
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

if TYPE_CHECKING:
    from affray.systems.engine import _Facts

MOMENTS = (*get_args(MomentName), "attack_roll")

_LIMITS = {"to_hit": limits.AC, "ac": limits.AC, "advantage": limits.BONUS, "damage": limits.DAMAGE}


class Moment:
    """What a rule is handed: the `battle`, the `creature` whose moment it is, and the `other` party or None.

    `name` says which moment. `damage`, `overkill` and `margin` are as in a formula; `melee`, `ranged` and `critical`
    are False where there is no attack; and `distance` is in feet, or None.
    """

    def __init__(self, battle: Any, on: int, holder: int, other: int, facts: "_Facts") -> None:
        is_attack = bool(facts["present"] & Need.AN_ATTACK)
        self.battle = battle
        self.name: str = On(on).name.lower().removeprefix("on_")
        self.creature: Combatant = battle.creature(holder)
        self.other: Combatant | None = None if other == NONE else battle.creature(other)
        self.damage, self.overkill, self.critical = facts["damage"], facts["overkill"], bool(facts["critical"])
        self.margin: int = facts["margin"]
        self.melee, self.ranged = is_attack and bool(facts["melee"]), is_attack and not facts["melee"]
        self.distance: int | None = CELL_FEET * facts["distance"] if is_attack else None
        self._changes: list[tuple[str, dict[str, int]]] = []
        self._succeeds = False

    def __repr__(self) -> str:
        return f"<Moment {self.name} of {self.creature.label}>"

    def add(self, name: str, *, to_hit: int = 0, ac: int = 0, advantage: int = 0, damage: int = 0) -> None:
        """At "attack_roll": change this one roll. `to_hit` is shown under the name. Raises AffrayError."""
        if self.name != "attack_roll":
            raise AffrayError(f"add is for a rule on attack_roll, not on {self.name}")
        given = {"to_hit": to_hit, "ac": ac, "advantage": advantage, "damage": damage}
        amounts = {key: whole_number(key, given[key], -most, most) for key, most in _LIMITS.items()}
        self._changes.append((NAME.read(name), amounts))

    def succeed(self) -> None:
        """At "save_failed": make the save succeed. At "would_be_hit": make the roll miss. Raises AffrayError."""
        if self.name not in RESCUES:
            raise AffrayError(f"succeed is for a rule on save_failed or would_be_hit, not on {self.name}")
        self._succeeds = True


Rule = Callable[[Moment], object]
R = TypeVar("R", bound=Rule)


class _Caller:
    """What the engine calls. It does not keep its battle alive."""

    def __init__(self, battle: "Ruling", rules: Sequence[tuple[int, Rule]]) -> None:
        self.battle, self.rules = weakref.ref(battle), rules

    def __call__(
        self, on: int, holder: int, other: int, facts: "_Facts"
    ) -> tuple[dict[str, int], list[tuple[int, int]]]:
        total = dict.fromkeys((*_LIMITS, "succeeds"), 0)
        shifts: list[tuple[int, int]] = []
        battle = self.battle()
        for rule in [rule for moment, rule in self.rules if moment == on] if battle else ():
            assert battle
            try:
                rule(moment := Moment(battle, on, holder, other, facts))
            except BaseException as error:  # The action must be finished first, whatever it is.
                battle._rule_errors = (*battle._rule_errors, error)
                continue
            total["succeeds"] |= moment._succeeds
            for name, amounts in moment._changes:
                total |= {key: max(-most, min(total[key] + amounts[key], most)) for key, most in _LIMITS.items()}
                shifts += [(battle._engine.number_of_name(name), amounts["to_hit"])] * (amounts["to_hit"] != 0)
        return total, shifts


class Ruling(Hosting):
    def on(self, moment: str) -> Callable[[R], R]:
        """A decorator that makes a function a rule: it is called with a `Moment`, in the action, after any passives.

        `moment` is any that a passive can wait for, or "attack_roll". Clones keep their rules. What a rule raises
        reaches the caller once the action is finished. Raises AffrayError.
        """
        on = On[f"ON_{MOMENTS[index_of('moment', moment, MOMENTS)].upper()}"].value

        def register(rule: R) -> R:
            if not callable(rule):
                raise AffrayError(f"a rule is a function of one moment, not {quote(rule)}")
            self._set_rules([*self._rules, (on, rule)])
            return rule

        return register

    def off(self, rule: Rule) -> None:
        """Stop calling a rule, at every moment. Raises AffrayError if it is not one."""
        kept = [each for each in self._rules if each[1] != rule]
        if len(kept) == len(self._rules):
            raise AffrayError("that function is not one of this battle's rules")
        self._set_rules(kept)

    def _set_rules(self, rules: Sequence[tuple[int, Rule]]) -> None:
        moments = sum({1 << On(on) for on, _ in rules})
        self._engine.set_rules(moments, _Caller(self, tuple(rules)) if rules else None)
        self._rules = tuple(rules)

    def apply(
        self,
        effect: Mapping[str, Any] | spec.Effect | Sequence[Mapping[str, Any] | spec.Effect],
        creature: Who,
        *,
        source: Who | None = None,
    ) -> None:
        """Resolve an effect, or a list of them, on an active or dying creature. Raises AffrayError, changing nothing.

        `source` is its holder: `self` in a formula, who rolls its dice and gets the credit, and from whom it pushes.
        """
        engine, editor = self._engine, self._editor(creature)
        target = (editor if editor.status == Status.DYING else self._active(creature)).id
        holder = NONE if source is None else self._editor(source).id
        effects = _effects(effect)
        if holder == NONE:
            for key in ("push", "pull", "attack", "teleport", "advance", "leech"):
                if any(getattr(each, key) for one in effects for each in (one, *one.on_save)):
                    raise refusal("needs a source", key)
        if engine.is_over:
            raise AffrayError("the battle is over")
        self._publish()
        kept, lent = self._compiled.with_effects(effects)
        if kept is not self._compiled:
            engine.extend(kept.rulebook, lexicon_of(kept))
        first, count = lent.host_effects["first_effect"], lent.host_effects["effect_count"]
        engine.apply(lent.rulebook, lexicon_of(lent), first, count, target, holder, self._collect)
        self._publish()


def _effects(given: object) -> tuple[spec.Effect, ...]:
    if not isinstance(given, list | tuple):
        return (_effect(given),)
    if not 0 < len(given) <= limits.EFFECTS:
        raise refusal(f"apply takes from 1 to {limits.EFFECTS} effects, not {len(given):,}")
    return tuple(read_each(enumerate(given), _effect))


def _effect(given: object) -> spec.Effect:
    if isinstance(given, spec.Effect):
        return given
    if not (isinstance(given, Mapping) and all(isinstance(key, str) for key in given)):
        raise refusal(f'an effect is a table such as {{"damage": "2d6"}}, not {quote(given)}')
    return spec.Effect(**given)
