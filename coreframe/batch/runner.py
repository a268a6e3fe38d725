"""Drives a batch: hands chunks to the workers, and writes their results in the input's order."""

import errno
from collections import deque
from collections.abc import Iterator
from contextlib import closing

from more_itertools import spy

from coreframe import formats
from coreframe.batch.outputs import Destination, Writer
from coreframe.batch.plan import Chunk, Placed, Plan
from coreframe.batch.report import Report
from coreframe.batch.work import Job, Outcome, label
from coreframe.batch.workers import DaskWorkers, LocalWorkers, Pending, Workers, available_cores
from coreframe.errors import CoreframeError, InputError

# Starting a worker costs about as much as this many chunks.
_CHUNKS_PER_WORKER = 2
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def run_batch(
    job: Job, plan: Plan, destination: Destination, jobs: int | None, scheduler: str | None
) -> int:
    """Return the number of documents that failed."""
    most = jobs or available_cores()
    ahead, chunks = spy(plan.chunks(), most * _CHUNKS_PER_WORKER if most > 1 else 0)
    busy = sum(bool(chunk.documents) for chunk in ahead)
    count = jobs or busy // _CHUNKS_PER_WORKER
    del ahead
    if scheduler:
        workers: Workers = DaskWorkers(job, scheduler)
    else:
        workers = LocalWorkers(job, count) if count > 1 else Workers(job)
    report = Report(plan.size)
    try:
        with closing(workers), closing(report), Writer(destination.format) as writer:
            for chunk, outcomes in _in_order(chunks, workers):
                for error in chunk.errors:
                    report.fail(error)
                for placed, outcome in zip(chunk.documents, outcomes, strict=True):
                    _deliver(placed, outcome, writer, report)
                report.advance(chunk.position)
    except OSError as error:
        if error.errno not in _FULL:
            raise
        raise CoreframeError(
            f"cannot write to {destination.path or 'standard output'}: {error.strerror}; "
            "make room, then rerun with --resume"
        ) from error
    report.summarise(str(destination.path or ""), plan.skipped)
    return report.failed


def _in_order(chunks: Iterator[Chunk], workers: Workers) -> Iterator[tuple[Chunk, list[Outcome]]]:
    under_way: deque[tuple[Chunk, Pending]] = deque()
    for chunk in chunks:
        tasks = [placed.task for placed in chunk.documents]
        under_way.append((chunk, workers.submit(tasks) if tasks else list))
        if len(under_way) >= workers.window:
            first, outcomes = under_way.popleft()
            yield first, outcomes()
    for chunk, outcomes in under_way:
        yield chunk, outcomes()


def _deliver(placed: Placed, outcome: Outcome, writer: Writer, report: Report) -> None:
    name = label(placed.task.source)
    for message in outcome.messages:
        report.tell(name, message)
    try:
        if outcome.rendered:
            writer.write(placed.target, outcome.rendered)
        if placed.ends_file:
            writer.finish_file()
    except (InputError, OSError) as error:
        if isinstance(error, OSError) and (error.errno in _FULL or placed.target is None):
            raise
        outcome = Outcome(error=formats.located(f"{name}: {placed.target}", error))
    if outcome.rendered:
        report.done += 1
        report.tokens += outcome.tokens
    else:
        report.fail(outcome.error)
