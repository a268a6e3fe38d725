"""What a worker does: parse some documents, resolve them, and render the results."""

import gc
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from uuid import uuid4

from coreframe import formats
from coreframe.document import Document
from coreframe.errors import UsageError
from coreframe.existing import Existing
from coreframe.formats.base import ReadOptions, Rendered, Source
from coreframe.pipeline import Pipeline
from coreframe.spec import PipelineSpec


@dataclass(frozen=True)
class Job:
    """What to do with every document. With no pipeline it is a conversion."""

    spec: PipelineSpec | None
    options: ReadOptions
    format: formats.Format
    existing: str = Existing.KEEP
    layers: str | None = None
    min_score: float = 0.0
    target_layer: str | None = None
    key: str = field(default_factory=lambda: uuid4().hex)


@dataclass(frozen=True)
class Task:
    source: Source
    ordinal: int
    """The document's position in its output file."""


@dataclass(frozen=True)
class Outcome:
    rendered: Rendered | None = None
    error: str = ""
    messages: tuple[str, ...] = ()
    tokens: int = 0


# A Dask worker may run several threads, and annotators need not be thread-safe.
_loaded = threading.local()


def keep_pipeline(job: Job, pipeline: Pipeline) -> None:
    _loaded.key, _loaded.pipeline = job.key, pipeline


def collect_garbage_rarely() -> None:
    """Documents are millions of small, long-lived objects, which each collection walks again."""
    gc.set_threshold(100_000, 10, 10)


def work(job: Job, tasks: Sequence[Task]) -> list[Outcome]:
    """Return an outcome for each task. Only a fault in the call itself is raised."""
    try:
        documents = [formats.parse(task.source, job.options) for task in tasks]
        if job.spec:
            if getattr(_loaded, "key", None) != job.key:
                keep_pipeline(job, Pipeline(job.spec))
            _loaded.pipeline.process_batch(
                documents, existing=job.existing, layers=job.layers, min_score=job.min_score
            )
        return [_outcome(job, *pair) for pair in zip(tasks, documents, strict=True)]
    except UsageError:
        raise
    except Exception as error:
        if len(tasks) > 1:
            return [outcome for task in tasks for outcome in work(job, [task])]
        return [Outcome(error=formats.located(label(tasks[0].source), error))]


def _outcome(job: Job, task: Task, document: Document) -> Outcome:
    options = replace(job.options, layer=job.target_layer or job.options.layer)
    rendered = formats.render(document, job.format, options, task.ordinal)
    messages = list(document.messages)
    if rendered.losses:
        messages.append(f"{job.format.name} cannot hold: {'; '.join(rendered.losses)}")
    return Outcome(rendered, messages=tuple(messages), tokens=len(document.tokens))


def label(source: Source) -> str:
    """Name a document for a message."""
    several = formats.FORMATS[source.format].many and source.id not in source.name
    return f"{source.name} ({source.id})" if several else source.name
