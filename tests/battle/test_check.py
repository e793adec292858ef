import pytest

import affray
from affray import Action, IllegalAction


def test_check_raises_what_act_would_and_changes_nothing():
    battle = affray.Battle(affray.load("duel"), 1, humans=("red", "blue"))
    [creature] = battle.advance().creatures
    digest = battle.digest
    battle.check(creature, Action.dash())
    with pytest.raises(IllegalAction) as refusal:
        battle.check(creature, Action.attack(1 - creature))
    assert refusal.value.reason == "too_far"
    assert battle.digest == digest and not battle.can_undo
