"""One digest of how the bundled scenarios play. Only a change to a rule, an AI or a scenario should alter it."""

import hashlib

import affray

CREATURES = 2000  # Each scenario plays enough battles to field this many.


def digests(name):
    scenario = affray.load(name)
    battles = max(1, CREATURES // len(affray.Battle(scenario, seed=1).creatures()))
    yield affray.simulate(scenario, battles, seed=1).digest
    if battles > 1:
        for ai in ("brute", "random"):
            yield affray.simulate(scenario, 10, seed=2, ai=dict.fromkeys(scenario.teams, ai)).digest


def test_the_bundled_battles_play_as_they_did(pinned):
    played = " ".join(digest for name in sorted(affray.bundled_scenarios()) for digest in digests(name))
    pinned("signature.txt", [hashlib.sha256(played.encode()).hexdigest()[:16]])
