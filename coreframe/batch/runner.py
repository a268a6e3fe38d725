"""Drives a batch: hands chunks to the workers, and writes their results in the input's order."""

import errno
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from more_itertools import spy

from coreframe import formats
from coreframe.batch.outputs import Destination, Writer
from coreframe.batch.plan import Chunk, Plan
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
    busy = sum(bool(chunk.tasks) for chunk in ahead)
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
                for task, target, outcome in zip(chunk.tasks, chunk.targets, outcomes, strict=True):
                    _deliver(label(task.source), target, outcome, writer, report)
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
        under_way.append((chunk, workers.submit(chunk.tasks) if chunk.tasks else list))
        if len(under_way) >= workers.window:
            first, outcomes = under_way.popleft()
            yield first, outcomes()
    for chunk, outcomes in under_way:
        yield chunk, outcomes()


def _deliver(
    name: str, target: Path | None, outcome: Outcome, writer: Writer, report: Report
) -> None:
    if outcome.rendered is None:
        report.fail(outcome.error)
        return
    for message in outcome.messages:
        report.tell(name, message)
    try:
        writer.write(target, outcome.rendered)
    except (InputError, OSError) as error:
        if isinstance(error, OSError) and (error.errno in _FULL or target is None):
            raise
        report.fail(formats.located(f"{name}: {target}", error))
    else:
        report.done += 1
        report.tokens += outcome.tokens
