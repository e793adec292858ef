"""Print the JSON Schema of scenario files, with which an editor completes and checks them.

Save it, then start a TOML scenario with the line `#:schema ./affray.schema.json`,
or give a JSON one the key "$schema".
"""

import json
from argparse import ArgumentParser, Namespace

from affray._cli.arguments import add_json

EXAMPLES = ("affray schema",)


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def execute(arguments: Namespace) -> None:
    from affray._scenario.schema import json_schema

    print(json.dumps(json_schema(), indent=None if arguments.json else 1))
