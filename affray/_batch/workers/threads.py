"""Workers in this process."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from affray._batch.jobs.base import Job
from affray._batch.workers.base import Pending, Submit, Workers, play_timed


class Threads(Workers):
    """For jobs that release the GIL."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._pool = ThreadPoolExecutor(count, "affray")

    def _submitter(self, job: Job, seed: int) -> Submit:
        return partial(self._pool.submit, partial(play_timed, job, seed, self._stop_flag))

    def _close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class CallingThread(Workers):
    """For jobs that use esper, whose current world is global."""

    backlog = 1

    def _submitter(self, job: Job, seed: int) -> Submit:
        def submit(first: int, count: int) -> Pending:
            played = Pending()
            try:
                played.set_result(play_timed(job, seed, self._stop_flag, first, count))
            except Exception as error:
                played.set_exception(error)
            return played

        return submit
