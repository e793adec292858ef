"""The battles that every environment stands on."""

import threading
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from affray._battle.battle import Battle
from affray._compile import compile_scenario
from affray._policies.numbering import battles_within, numbering_of
from affray._policies.players import AI, checked_actions, checked_players, has_bots, minds_of, name_of
from affray._scenario import ScenarioLike, as_scenario
from affray._scenario.checks import demand_round_limit
from affray._seeds import resolve_seed
from affray._spec.names import quote
from affray.fastcore.core import Ai, Ending
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.rl._encoding import Encoding
from affray.systems.engine import Lockstep

END_TURN = 0
MOST_BYTES = 1 << 33
MOST_SHAPING = 1e6

Indices = NDArray[np.int64]
Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]
Rewards = NDArray[np.float32]


class Lanes:
    """Battles side by side, each run through its opponents' turns to the next decision of a `played` team.

    A battle that has ended stays in its lane until that `begin`s again. Arguments and results have a row for each of
    the lanes given, which must rise. Raises AffrayError.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        size: int,
        ai: Mapping[str, AI] | None,
        shaping: float,
        seed: int | None = None,
        size_name: str = "size",
    ) -> None:
        scenario = as_scenario(scenario)
        demand_round_limit(scenario, "an environment")
        compiled = compile_scenario(scenario)
        players = checked_players(scenario, ai)
        if has_bots(players):
            raise AffrayError("a Bot needs a whole Battle, so it cannot play in an environment; a policy function can")
        self.scenario, self.encoding = scenario, Encoding(scenario)
        self.team_names = tuple(team.name for team in compiled.teams)
        self.played = tuple(team for team in self.team_names if team not in players)
        if not self.played:
            raise AffrayError("ai names every team, which leaves none for you to play")
        size = whole_number(size_name, size, 1, battles_within(MOST_BYTES, compiled))
        self._numbering = numbering_of(compiled)
        self._sides = np.array([team.side for team in compiled.teams])
        self._policies = {self.team_names.index(team): each for team, each in players.items() if callable(each)}
        minds = zip(self.team_names, minds_of(compiled, players), strict=True)
        ais = [mind if team in players else int(Ai.POLICY) for team, mind in minds]
        self._lockstep = Lockstep(
            compiled.rulebook, compiled.terrain, self._numbering.action_space, ais, size, _checked_shaping(shaping)
        )
        self.all = np.arange(size, dtype=np.int64)
        self.battles = np.zeros(size, np.uint64)
        self.teams = np.zeros(size, np.int32)  # Whose decision it is; once a battle is over, the last of ours to act.
        self.creatures, self.winners = self._lockstep.creatures, self._lockstep.winners
        self.lock = threading.RLock()  # The kernels run without the GIL.
        self.history: list[int] | None = None  # If it is a list, it gains every action that is taken in lane 0.
        self._is_ready = False
        self._reseed(seed)

    @property
    def terminated(self) -> NDArray[np.bool_]:
        return np.not_equal(self._lockstep.endings, int(Ending.ONGOING)) & ~self.truncated

    @property
    def truncated(self) -> NDArray[np.bool_]:
        return np.equal(self._lockstep.endings, int(Ending.ROUND_LIMIT))

    def has_won(self, team: str) -> NDArray[np.bool_]:
        """By lane, whether the team or an ally of it has."""
        side = self._sides[self.team_names.index(team)]
        return np.asarray((self.winners >= 0) & (self._sides[self.winners] == side))

    def reset(self, seed: int | None) -> tuple[Observations, Masks]:
        """Begin in every lane: the first battles of `seed`, or else the next ones."""
        with self.lock:
            if seed is not None:
                self._reseed(seed)
            self._is_ready = True
            return self.begin(self.all)

    def begin(self, lanes: Indices) -> tuple[Observations, Masks]:
        """Put the next unplayed battles in some lanes."""
        with self.lock:
            self.demand_reset()
            numbers = np.arange(self._next_battle, self._next_battle + len(lanes), dtype=np.uint64)
            self.battles[lanes], self.teams[lanes] = numbers, self.team_names.index(self.played[0])
            self._next_battle += len(lanes)
            self._is_ready = False
            self._lockstep.begin(lanes, self.seed, numbers)
            observations, masks = self._numbering.blank_rows(len(lanes))
            self._step(lanes, None, observations, masks, None)
            self._play_opponents(lanes, observations, masks, None)
            return observations, masks

    def act(self, lanes: Indices, actions: Indices) -> tuple[Observations, Masks, Rewards]:
        """The rewards are by lane, then team. If an action is illegal, no lane changes."""
        with self.lock:
            self.demand_reset()
            observations, masks = self._numbering.blank_rows(len(lanes))
            rewards = np.empty((len(lanes), len(self.team_names)), np.float32)
            self._is_ready = False
            if (illegal := self._step(lanes, actions, observations, masks, rewards)) is not None:
                self._is_ready = True
                lane = f" in lane {lanes[illegal]}" if len(self.all) > 1 else ""
                raise AffrayError(f"the mask does not allow action {self._numbering.name(int(actions[illegal]))}{lane}")
            self._play_opponents(lanes, observations, masks, rewards)
            return observations, masks, rewards

    def checked_action(self, action: object) -> int:
        """One action's number, legal or not."""
        return whole_number("the action", action, 0, len(self.encoding.actions) - 1)

    def observation_of(self, lane: int, team: int) -> Observations:
        """What a team sees while it is not to act."""
        with self.lock:
            self.demand_reset()
            return self._lockstep.observation_of(lane, team)

    def battle(self, lane: int) -> Battle:
        with self.lock:
            lane = whole_number("lane", lane, 0, len(self.all) - 1)
            self.demand_reset()
            battle = Battle(self.scenario, self.seed, battle=int(self.battles[lane]))
            self._lockstep.copy_to(lane, battle._engine)
            return battle

    def demand_reset(self) -> None:
        if not self._is_ready:
            raise AffrayError("call reset() first, and again after a step that was interrupted")

    def _reseed(self, seed: int | None) -> None:
        self.seed, self._next_battle = resolve_seed(seed), 0
        self._rngs = {
            team: np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(team,))) for team in self._policies
        }

    def _step(
        self, lanes: Indices, actions: Indices | None, observations: Observations, masks: Masks, rewards: Rewards | None
    ) -> int | None:
        illegal = self._lockstep.step(lanes, actions, observations, masks.view(np.uint8), rewards)
        if self.history is not None and actions is not None and illegal is None and 0 in lanes[:1]:
            self.history.append(int(actions[0]))
        return illegal

    def _play_opponents(
        self, lanes: Indices, observations: Observations, masks: Masks, rewards: Rewards | None
    ) -> None:
        """Let the policies act until each lane is ours again, or over, and bring the arrays up to date."""
        while waiting := [(team, rows) for team in self._policies if len(rows := self._turns_of(team, lanes))]:
            for team, rows in waiting:
                seen, allowed = observations[rows], masks[rows]
                gained = None if rewards is None else rewards[rows]
                self._play(team, lanes[rows], seen, allowed, gained)
                observations[rows], masks[rows] = seen, allowed
                if rewards is not None and gained is not None:
                    rewards[rows] += gained
        teams = self._lockstep.teams[lanes]
        for team in self._policies:
            for row in np.flatnonzero(teams == team):  # The battle is over, and was last seen by an opponent's eyes.
                teams[row] = self.teams[lanes[row]]
                observations[row] = self._lockstep.observation_of(lanes[row], teams[row])
        self.teams[lanes] = teams
        self._is_ready = True

    def _turns_of(self, team: int, lanes: Indices) -> Indices:
        """The rows in which a team must decide."""
        lockstep = self._lockstep
        return np.flatnonzero((lockstep.teams[lanes] == team) & (lockstep.endings[lanes] == int(Ending.ONGOING)))

    def _play(
        self, team: int, lanes: Indices, observations: Observations, masks: Masks, rewards: Rewards | None
    ) -> None:
        """One action of a policy's in each lane. The policy is given copies, which it may keep."""
        policy = self._policies[team]
        title = f"{name_of(policy)} (team {quote(self.team_names[team])})"
        answer = policy(observations.copy(), masks.copy(), self._rngs[team])
        actions = checked_actions(answer, len(lanes), f"the actions of {title}")
        if (illegal := self._step(lanes, actions, observations, masks, rewards)) is not None:
            raise AffrayError(
                f"{title} chose action {self._numbering.name(int(actions[illegal]))} "
                f"in battle {self.battles[lanes[illegal]]}, which its mask does not allow"
            )


def _checked_shaping(shaping: object) -> float:
    if isinstance(shaping, int | float | np.integer | np.floating) and -MOST_SHAPING <= shaping <= MOST_SHAPING:
        return float(shaping)
    raise AffrayError(f"shaping must be a number within {MOST_SHAPING:,.0f} of 0, not {quote(shaping)}")
