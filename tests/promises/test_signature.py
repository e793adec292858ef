"""One digest of how the bundled scenarios play. Only a change to a rule, an AI or a scenario should alter it."""

import hashlib
import re
import runpy
from pathlib import Path

import affray
from affray._version import SIGNATURE

VERSION_FILE = Path(__file__).parents[2] / "affray" / "_version.py"
CREATURES = 2000  # Each scenario plays enough battles to field this many.


def digests(name):
    scenario = affray.load(name)
    battles = max(1, CREATURES // len(affray.Battle(scenario, seed=1).creatures()))
    yield affray.simulate(scenario, battles, seed=1).digest
    if battles > 1:
        for ai in ("brute", "random"):
            yield affray.simulate(scenario, 10, seed=2, ai=dict.fromkeys(scenario.teams, ai)).digest


def test_the_bundled_battles_play_as_they_did(pinned, request):
    played = " ".join(digest for name in sorted(affray.bundled_scenarios()) for digest in digests(name))
    signature, claimed = hashlib.sha256(played.encode()).hexdigest()[:16], SIGNATURE
    if request.config.getoption("--rewrite"):
        source = re.sub(r"(?m)^SIGNATURE = .*", f'SIGNATURE = "{signature}"', VERSION_FILE.read_text("utf-8"))
        VERSION_FILE.write_text(source, "utf-8", newline="\n")
        claimed = runpy.run_path(str(VERSION_FILE))["SIGNATURE"]
    pinned("signature.txt", [signature])
    assert claimed == signature, "Results files rely on it. Run: python3 start.py test tests/promises --rewrite"


def open_field(width, height, count, teams, ai, speed):
    team = {"ai": ai, "deploy": [0, 0, width, height], "units": {"soldier": count, "pikeman": count // 8}}
    return affray.Scenario.from_dict(
        {
            "map": {"width": width, "height": height},
            "creatures": {"soldier": {"extends": "guard", "speed": speed}},
            "teams": dict.fromkeys("abc"[:teams], team),
        }
    )


def test_crowds_on_open_ground_play_as_they_did(pinned):
    """No bundled crowd stands on open ground, which has its own walk. These are dense, sparse, narrow and swift."""
    fields = [(40, 40, 350, 2, 30), (90, 60, 40, 3, 30), (120, 2, 24, 2, 30), (50, 50, 160, 3, 60)]
    pinned(
        "crowds.txt",
        [
            affray.simulate(open_field(*field[:4], ai, field[4]), 4, seed=1).digest
            for field in fields
            for ai in ("brute", "tactical")
        ],
    )
