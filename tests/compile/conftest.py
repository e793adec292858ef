import pytest

from affray._compile import OptionKey, compile_scenario
from affray.spec import Scenario


class Sheet:
    """The rows of one kind, `hero`, in a scenario of its own."""

    def __init__(self, tables=None, **hero):
        teams = {"red": {"units": {"hero": 1}}, "blue": {"units": {}}}
        data = {"creatures": {"hero": {"hp": 20, **hero}}, "teams": teams, **(tables or {})}
        self.compiled = compile_scenario(Scenario.from_dict(data))
        self.rows = self.compiled.rows
        self.names = self.compiled.kinds[0]
        self.kind = self.rows["kinds"][0]
        self.keys = [str(key) for key in self.names.options]

    def option(self, *key, **fields):
        return self.rows["options"][self.compiled.find_option(0, OptionKey(*key, **fields))]

    def strikes(self, *key, **fields):
        option = self.option(*key, **fields)
        return self.rows["strikes"][option["first_strike"] :][: option["strike_count"]]

    def strike(self, *key, **fields):
        [strike] = self.strikes(*key, **fields)
        return strike

    def modifiers(self, *key, **fields):
        return dict(self.compiled.strikes[self.option(*key, **fields)["first_strike"]].modifiers)

    def effects(self, row):
        """Each with the fields of its last operation."""
        effects = self.rows["effects"][row["first_effect"] :][: row["effect_count"]]
        return [
            each | self.rows["operations"][each["first_operation"] + each["operation_count"] - 1] for each in effects
        ]

    def damage(self, row):
        """As (dice, type)."""
        return str(self.compiled.dice[row["dice"]]), None if row["type"] < 0 else self.compiled.damage_types[
            row["type"]
        ]

    def parts(self, mask):
        return {part.name for index, part in enumerate(self.names.parts) if mask >> index & 1}


@pytest.fixture
def sheet():
    return Sheet
