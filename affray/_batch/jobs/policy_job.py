"""Battles in which policies play."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray._policies.numbering import battles_within, numbering_of
from affray._policies.players import Players, checked_actions, minds_of, name_of
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario
from affray.systems.engine import BatchResults, Lockstep, StopFlag

FIRST_BLOCK = 16
LARGEST_BLOCK = 1024
BLOCK_BYTES = 1 << 27

Lanes = NDArray[np.int64]


class PolicyJob(Job):
    """Battles are played in fixed blocks, each always whole and with its own generators.

    So a policy gets the very same calls for a battle however the batch is cut, and even a random or a network policy,
    whose rounding depends on the size of its input, gives the same result. Blocks double in size from the first, so
    that a short run wastes little.
    """

    def __init__(self, scenario: Scenario, players: Players) -> None:
        super().__init__(scenario, players)
        compiled = self.compiled
        self._ai_indices = minds_of(compiled, players)
        self._numbering = numbering_of(compiled)
        ais = {index: players.get(team.name) for index, team in enumerate(compiled.teams)}
        self._policies = {index: ai for index, ai in ais.items() if callable(ai)}
        self._largest = min(LARGEST_BLOCK, _power_of_two(battles_within(BLOCK_BYTES, compiled)))

    def block_of(self, battle: int) -> range:
        size = min(self._largest, max(FIRST_BLOCK, _power_of_two(battle)))
        start = battle - battle % size
        return range(start, start + size)

    def chunk_end(self, stop: int) -> int:
        return self.block_of(stop - 1).stop

    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        results = BatchResults(self.compiled.rulebook, self.compiled.terrain, first, count)
        start, stop = first, first + count
        while start < stop:
            block = self.block_of(start)
            lockstep = self._begin(seed, block)
            wanted = {battle: lockstep.stores[battle - block.start] for battle in range(start, min(stop, block.stop))}
            for store in wanted.values():
                results.watch(store)  # Until its lane begins again, which is before it next runs.
            for _ in self._decisions(seed, lockstep, block, stop_flag):
                pass
            if stop_flag.requested:
                return None
            for battle, store in wanted.items():
                results.enter(store, battle)
            start = block.stop
        return Chunk.of(results, first)

    def choices(self, seed: int, battle: int) -> list[int]:
        """The numbers of the actions that the policies take in one battle, in order."""
        block = self.block_of(battle)
        found: list[int] = []
        for lanes, actions in self._decisions(seed, self._begin(seed, block), block, StopFlag()):
            if battle - block.start not in lanes:
                break
            found += actions[lanes == battle - block.start].tolist()
        return found

    def _begin(self, seed: int, block: range) -> Lockstep:
        lockstep: Lockstep | None = getattr(self._per_thread, "lockstep", None)
        if lockstep is None or len(lockstep.stores) < len(block):
            compiled, ais = self.compiled, self._ai_indices
            lockstep = Lockstep(compiled.rulebook, compiled.terrain, self._numbering.action_space, ais, len(block))
            self._per_thread.lockstep = lockstep
        lanes = np.arange(len(block), dtype=np.int64)
        lockstep.begin(lanes, seed, lanes.astype(np.uint64) + np.uint64(block.start))
        return lockstep

    def _decisions(
        self, seed: int, lockstep: Lockstep, block: range, stop_flag: StopFlag
    ) -> Iterator[tuple[Lanes, Lanes]]:
        """Play the block to its end, yielding the lanes that go on and the actions that they are about to take."""
        rngs = {
            team: np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(team, block.start)))
            for team in self._policies
        }
        lanes, actions = np.arange(len(block), dtype=np.int64), None
        while len(lanes):
            observations, masks = self._numbering.blank_rows(len(lanes))
            illegal = lockstep.step(lanes, actions, observations, masks.view(np.uint8), None, stop_flag)
            if stop_flag.requested:
                return
            if illegal is not None and actions is not None:
                team = int(lockstep.teams[lanes[illegal]])
                raise AffrayError(
                    f"{self._title(team)} chose action {self._numbering.name(int(actions[illegal]))} "
                    f"in battle {block[lanes[illegal]]}, which its mask does not allow"
                )
            going, teams = lockstep.endings[lanes] == 0, lockstep.teams[lanes]
            chosen = np.zeros(len(lanes), np.int64)
            for team, policy in self._policies.items():
                rows = np.flatnonzero(going & (teams == team))
                if len(rows):
                    given = (observations, masks) if len(rows) == len(lanes) else (observations[rows], masks[rows])
                    with self.policy_lock:
                        if stop_flag.requested:
                            return
                        try:
                            answer = policy(*given, rngs[team])
                        except Exception as error:
                            battles = f"battles {block[lanes[rows[0]]]} to {block[lanes[rows[-1]]]}"
                            error.add_note(f"This was in one of {battles} of seed {seed}.")
                            raise
                        chosen[rows] = checked_actions(answer, len(rows), f"the actions of {self._title(team)}")
            lanes, actions = lanes[going], chosen[going]
            yield lanes, actions

    def _title(self, team: int) -> str:
        return f"{name_of(self._policies[team])} (team {quote(self.compiled.teams[team].name)})"


def _power_of_two(number: int) -> int:
    """The greatest that is no more than `number`, or 1."""
    return 1 << max(0, number.bit_length() - 1)
