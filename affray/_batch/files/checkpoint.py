"""The JSON that is stored with a file's rows: whose battles they are, which build played them, and their totals."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from affray._batch.files import first_release
from affray._batch.files.columns import Constant
from affray._batch.statistics.chunks import Totals
from affray._scenario import resolve
from affray._version import SIGNATURE, __version__
from affray.spec import Scenario

FORMAT = 2  # The rows of format 1 lack the losses other than `fallen`. A file keeps the format that it began with.

Variant = tuple[Scenario, Mapping[str, Constant]]  # With the swept values that tell its rows from those of the others.


class OtherBattlesError(Exception):
    """A checkpoint is not of the battles that were asked for. The message says what it is of."""


class Checkpoint(NamedTuple):
    seed: int
    totals: list[Totals]  # By variant.
    version: str
    signature: str
    format: int


def heading_of(variants: Sequence[Variant], names: str | None) -> dict[str, Any]:
    """The part of a checkpoint that stays the same all through a run."""
    return {
        "format": FORMAT,
        "affray": __version__,  # affray 0.1.0 knows no signature, and refuses to add to a file because of this.
        "signature": SIGNATURE,
        "stock": first_release.STOCK,
        "scenario": resolve(variants[0][0]).to_dict(),
        "setup": names,
        "runs": [{"values": values, "scenario_crc": _fingerprint(scenario)} for scenario, values in variants],
    }


def dump_checkpoint(heading: dict[str, Any], seed: int, totals: Sequence[Totals]) -> str:
    data = [each.to_dict() for each in totals]
    return json.dumps(heading | {"seed": seed, "totals": data, "crc": _crc([seed, data])})


def load_checkpoint(text: str, variants: Sequence[Variant], heading: dict[str, Any], seed: int | None) -> Checkpoint:
    """Raises OtherBattlesError unless it has the variants and the setup of `heading`, and `seed` if that is given.

    Damage raises ValueError, LookupError, TypeError or RecursionError.
    """
    stored = json.loads(text)
    if stored["format"] not in range(1, FORMAT + 1):
        raise OtherBattlesError(f"results in format {stored['format']}, and this affray reads up to {FORMAT}")
    if [run["values"] for run in stored["runs"]] != [run["values"] for run in heading["runs"]]:
        swept = stored["runs"][0]["values"]
        if "first" in swept:
            is_match = "first" in heading["runs"][0]["values"]
            raise OtherBattlesError("matches of other players or scenarios" if is_match else "matches between AIs")
        raise OtherBattlesError("battles of a sweep over other values" if swept else "battles of no sweep")
    edition = stored.get("stock", 2 if "signature" in stored else 1)
    for run, asked, (scenario, _) in zip(stored["runs"], heading["runs"], variants, strict=True):
        if run != asked and run["scenario_crc"] != _earlier_fingerprint(scenario, edition):
            raise OtherBattlesError("battles of a different scenario")
    if stored["setup"] != heading["setup"]:
        setup = f"the setup {stored['setup']}" if stored["setup"] else "no setup"
        raise OtherBattlesError(f"battles played with {setup}")
    if seed not in (None, stored["seed"]):
        raise OtherBattlesError(f"battles of seed {stored['seed']}, not {seed}")
    if stored["crc"] != _crc([stored["seed"], stored["totals"]]):
        raise ValueError("its totals were changed")
    totals = [Totals.from_dict(each) for each in stored["totals"]]
    signature = stored.get("signature", first_release.SIGNATURE)
    return Checkpoint(stored["seed"], totals, stored["affray"], signature, stored["format"])


def _fingerprint(scenario: Scenario) -> int:
    """Of the scenario with its stock entries. The order of keys counts, as it does in a battle; pictures do not."""
    return _crc(first_release.without(resolve(scenario).to_dict(), "sprite"))


def _earlier_fingerprint(scenario: Scenario, edition: int) -> int:
    return _crc(first_release.with_stock(edition, resolve(scenario).to_dict()))


def _crc(data: object) -> int:
    return zlib.crc32(json.dumps(data).encode())
