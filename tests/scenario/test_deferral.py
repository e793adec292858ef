"""The models are pydantic's in full, whichever part of its API is used first."""

import subprocess
import sys

import pytest
from pydantic import BaseModel, field_validator

from affray import spec
from affray._spec.deferral import fields_of

MODELS = [each for name in spec.__all__ if issubclass(each := getattr(spec, name), BaseModel)]
PREAMBLE = """
import copy, pickle, pydantic, affray
from affray._spec import deferral
from affray.spec import Armor
duel, mail = affray.load("duel"), Armor(bonus=4)
assert pickle.loads(pickle.dumps(duel)) == copy.deepcopy(duel) == duel.with_changes({}) and repr(duel)
assert mail.model_copy(update={"bonus": 5}).model_fields_set == {"bonus"}
assert not hasattr(mail, "nothing") and not hasattr(Armor, "bonus") and deferral._waiting
"""
FIRST_USES = [
    "isinstance(mail, pydantic.BaseModel) and issubclass(Armor, pydantic.BaseModel)",
    "mail.model_dump()['bonus'] == 4",
    "Armor.model_fields['bonus'].is_required()",
    "Armor.model_validate({'bonus': '+4'}) == Armor.model_construct(bonus=4) == mail",
    "Armor.model_json_schema()['required'] == ['bonus']",
    "pydantic.TypeAdapter(Armor).validate_json('{\"bonus\": 4}') == mail",
    "pydantic.create_model('Kit', worn=(Armor, ...))(worn={'bonus': 4}).worn == mail",
    "pydantic.create_model('Rusty', __base__=Armor, rust=(int, 0))(bonus=4, rust='2').rust == 2",
]


@pytest.mark.parametrize("use", FIRST_USES)
def test_pydantic_takes_over_when_it_is_first_asked(use):
    code = f"{PREAMBLE}\nassert {use}\nassert duel.with_changes({{}}) == duel"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_pydantic_finds_the_same_fields(model):
    ours = [(name, each.default, each.description) for name, each in fields_of(model).items()]
    assert ours == [(name, each.default, each.description) for name, each in model.model_fields.items()]


def test_a_subclass_has_pydantics_validators_and_the_usual_errors():
    class Elite(spec.Creature):
        rank: int = 1
        _seen: int = 0

        @field_validator("rank")
        @classmethod
        def doubled(cls, rank):
            return 2 * rank

    elite = Elite(HP="9", rank="2", weapons="spear")
    elite._seen += 1
    assert (elite.hp, elite.rank, elite.weapons, elite._seen) == (9, 4, ("spear",), 1)
    with pytest.raises(spec.ScenarioError, match=r"weapons\[1\]: must be a name"):
        Elite(hp=9, weapons=["spear", 3])
