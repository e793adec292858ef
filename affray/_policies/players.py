"""Who plays each team, and the checking of what a policy answers."""

import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from affray._battle.bot import Bot, function_name
from affray._compile import Compiled
from affray._spec.ais import STOCK_AIS, ai_number, read_ai
from affray._spec.names import find, quote, suggest
from affray.fastcore.core import Ai
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Policy = Callable[["NDArray[np.float32]", "NDArray[np.bool_]", "np.random.Generator"], "ArrayLike"]
"""`policy(observations, masks, rng)` has a row for each decision, and returns the number of a legal action for each."""

AI = str | Policy | Bot
Players = Mapping[str, AI]  # By team.


def checked_ai(ai: object) -> AI:
    """A bot, a policy, or the proper name of a stock AI. Raises AffrayError."""
    if is_bot_function(ai):
        raise AffrayError(f"a policy takes three arguments, and {function_name(ai)} two; a bot is affray.Bot(function)")
    if isinstance(ai, Bot) or callable(ai):
        return ai
    if isinstance(ai, str) and find(ai.partition(":")[0], STOCK_AIS):
        return read_ai(ai)
    hint = suggest(ai, STOCK_AIS) if isinstance(ai, str) else ""
    raise AffrayError(f"an AI is {', '.join(STOCK_AIS)}, a Bot or a policy function, not {quote(ai)}{hint}")


def is_bot_function(function: object) -> bool:
    """Whether it can be called as a bot's function is, and not as a policy."""

    def takes(count: int) -> bool:
        try:
            return callable(function) and bool(inspect.signature(function).bind(*range(count)))
        except (TypeError, ValueError):
            return False

    return takes(2) and not takes(3)


def has_bots(players: Players) -> bool:
    return any(isinstance(ai, Bot) for ai in players.values())


def checked_players(scenario: Scenario, ai: object) -> dict[str, AI]:
    """AIs by the proper names of their teams. Raises AffrayError."""
    if ai is None:
        return {}
    if not isinstance(ai, Mapping):
        example = f'{{{quote(next(iter(scenario.teams), "red"))}: "brute"}}'
        raise AffrayError(f"ai must map teams to their AIs, such as {example}, not {quote(ai)}")
    players = {}
    for given, each in ai.items():
        team = find(given, scenario.teams) if isinstance(given, str) else None
        if team is None:
            hint = suggest(str(given), scenario.teams) or f"; there are {', '.join(map(quote, scenario.teams))}"
            raise AffrayError(f"there is no team {quote(given)}{hint}")
        if team in players:
            raise AffrayError(f"team {quote(team)} is given two AIs")
        players[team] = checked_ai(each)
    return players


def with_stock_ais(scenario: Scenario, players: Players) -> Scenario:
    """The scenario with the stock AIs of `players`, and the tactical AI in place of each human that is left."""
    ais = {name: "tactical" for name, team in scenario.teams.items() if team.ai == "human"}
    ais |= {name: ai for name, ai in players.items() if isinstance(ai, str)}
    if not ais:
        return scenario
    data = scenario.to_dict()
    for name, ai in ais.items():
        data["teams"][name]["ai"] = ai
    return Scenario.from_dict(data)


def minds_of(compiled: Compiled, players: Players) -> list[int]:
    """By team. One that `players` leaves out keeps the scenario's AI."""
    ais = [players.get(team.name, team.team.ai) for team in compiled.teams]
    return [ai_number(ai) if isinstance(ai, str) else int(Ai.POLICY) for ai in ais]


def name_of(ai: AI) -> str:
    return function_name(ai) if callable(ai) else str(ai)


def checked_actions(actions: object, count: int, source: str) -> "NDArray[np.int64]":
    """A copy of `count` whole numbers. Raises AffrayError."""
    import numpy as np  # Late, since a battle between stock AIs has no need of it.

    try:
        array = np.asarray(actions)
    except (TypeError, ValueError, RuntimeError) as error:
        raise AffrayError(f"{source} must be an array of whole numbers: {error}") from error
    if array.dtype.kind not in "iu":
        found = f"{array.dtype} ones" if array.dtype.kind in "bf" else quote(actions)
        raise AffrayError(f"{source} must be whole numbers, such as argmax gives, not {found}")
    if array.shape != (count,):
        raise AffrayError(f"{source} must have the shape ({count},), one for each row, not {array.shape}")
    return array.astype(np.int64, order="C")
