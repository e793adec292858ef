"""List the bundled scenarios. Any command that takes a scenario takes one of these names."""

from argparse import ArgumentParser, Namespace
from typing import Any

import affray
from affray._cli.arguments import add_json
from affray._cli.terminal import print_json, print_table, say

EXAMPLES = ("affray scenarios", "affray scenarios --json")


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def execute(arguments: Namespace) -> None:
    listing = {name: _summary(affray.load(name)) for name in affray.bundled_scenarios()}
    if arguments.json:
        print_json({"scenarios": listing})
        return
    rows = [(name, f"{each['units']:,}", each["grid"], each["description"]) for name, each in listing.items()]
    print_table([("scenario", "units", "grid", ""), *rows], "<><")
    say("\nWatch one with 'affray run NAME', or copy it with 'affray new FILE --from NAME'.")


def _summary(scenario: "affray.Scenario") -> dict[str, Any]:
    from affray._scenario.roster import groups, headcount

    return {
        "name": scenario.name,
        "description": scenario.description,
        "grid": scenario.rules.grid,
        "teams": list(scenario.teams),
        "units": sum(headcount(group.units) for group in groups(scenario) if group.team is not None),
    }
