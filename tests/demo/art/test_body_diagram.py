import pytest

import affray
from affray.demo.art import body_diagram

STOCK_BODIES = ["humanoid", "stout", "four_armed", "winged", "tailed", "quadruped", "draconic", "serpentine", "solid"]
ODD_BODIES = {
    "hydra": ["head"] * 7 + ["torso"] + ["leg"] * 4 + ["tail"] * 2,
    "spider": ["head", "torso", "torso"] + ["leg"] * 8,
    "kraken": ["head"] + ["arm"] * 10,
    "centaur": ["head", "torso", "torso", "arm", "arm", "leg", "leg", "leg", "leg", "tail"],
    "wall": ["torso"] * 64,
}


@pytest.mark.parametrize("body", [*STOCK_BODIES, *ODD_BODIES])
def test_every_part_of_a_body_can_be_clicked(arena, body):
    if body in ODD_BODIES:
        plan = tuple((f"part_{number}", zone) for number, zone in enumerate(ODD_BODIES[body]))
    else:
        plan = tuple((part.name, part.zone) for part in affray.Battle(arena({"body": body})).creature(0).parts)
    limbs = body_diagram.lay_out(plan)
    assert sorted(limb.name for limb in limbs) == sorted(name for name, _ in plan)
    for limb in limbs:
        inside = [point for point in (limb.middle, *limb.spine) if max(map(abs, point)) < 1]
        assert limb.name in {body_diagram.part_at(plan, point) for point in inside}
