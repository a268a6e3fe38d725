"""Runs chunks of documents here, in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import suppress
from functools import partial

from coreframe.batch.work import Job, Outcome, Task, collect_garbage_rarely, label, work
from coreframe.errors import CoreframeError, UsageError

Pending = Callable[[], list[Outcome]]
"""Call it to wait for a chunk's outcomes."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Works in this process."""

    window = 1
    """How many chunks to have under way."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def submit(self, tasks: Sequence[Task]) -> Pending:
        return partial(work, self._job, tasks)

    def close(self) -> None:
        """Stop at once, whatever is under way."""

    def _after_death(
        self, tasks: Sequence[Task], alone: Callable[[Task], Outcome | None]
    ) -> list[Outcome]:
        """Run each document by itself, so that only one that kills its worker fails."""
        cause = "the worker died on this document, perhaps out of memory; split it or use --jobs 1"
        return [alone(task) or Outcome(error=f"{label(task.source)}: {cause}") for task in tasks]


class LocalWorkers(Workers):
    def __init__(self, job: Job, count: int) -> None:
        super().__init__(job)
        self.window = 4 * count
        self._count = count
        self._others = set(multiprocessing.active_children())
        self._pool = _new_pool(count)
        self._isolation: ProcessPoolExecutor | None = None

    def submit(self, tasks: Sequence[Task]) -> Pending:
        try:
            future = self._pool.submit(work, self._job, tasks)
        except BrokenExecutor:
            self._pool = _new_pool(self._count)
            return self.submit(tasks)

        def outcomes() -> list[Outcome]:
            try:
                return future.result()
            except BrokenExecutor:
                return self._after_death(tasks, self._alone)

        return outcomes

    def _alone(self, task: Task) -> Outcome | None:
        self._isolation = self._isolation or _new_pool(1)
        try:
            return self._isolation.submit(work, self._job, [task]).result()[0]
        except BrokenExecutor:
            self._isolation = None
            return None

    def close(self) -> None:
        # Workers write no files, so ending them loses nothing. Python 3.14 has a method for this.
        for process in set(multiprocessing.active_children()) - self._others:
            process.kill()
        for pool in filter(None, (self._pool, self._isolation)):
            # A pool that is still closing its pipes when Python exits can print a traceback.
            pool.shutdown(wait=True, cancel_futures=True)


def _new_pool(count: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class DaskWorkers(Workers):
    """Documents travel to the workers and results back, so the cluster needs no shared disk."""

    def __init__(self, job: Job, address: str) -> None:
        super().__init__(job)
        try:
            from distributed import Client
        except ImportError as error:
            raise UsageError(
                '--scheduler needs Dask; run: python -m pip install "coreframe-uima[dask]"'
            ) from error
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(
                f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
            ) from error
        self.window = 4 * max(2, sum(self._client.nthreads().values()))

    def submit(self, tasks: Sequence[Task]) -> Pending:
        from distributed import KilledWorker

        attempt = self._attempt(tasks)

        def alone(task: Task) -> Outcome | None:
            with suppress(KilledWorker):
                return self._attempt([task])()[0]
            return None

        def outcomes() -> list[Outcome]:
            try:
                return attempt()
            except KilledWorker:
                return self._after_death(tasks, alone)

        return outcomes

    def _attempt(self, tasks: Sequence[Task]) -> Pending:
        future = self._client.submit(partial(work, self._job, tasks), pure=False)

        def outcomes() -> list[Outcome]:
            try:
                return list(future.result())
            except (CancelledError, OSError) as error:
                raise CoreframeError(
                    "the Dask scheduler is gone; start it again and rerun with --resume"
                ) from error

        return outcomes

    def close(self) -> None:
        self._client.close()
