"""Fits a pipeline's trainable annotators to a labelled corpus."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from coreframe.annotator import Annotator, Trainable
from coreframe.document import Document
from coreframe.errors import InputError, UsageError
from coreframe.existing import Existing
from coreframe.files import write_atomically
from coreframe.model import Mention
from coreframe.pipeline import Pipeline
from coreframe.spec import FILE_NAME, Step

T = TypeVar("T")
_BATCH = 16


class Example:
    """A document as an annotator would get it, beside the same document with its labels."""

    def __init__(self, document: Document, key: Document) -> None:
        self.document = document
        self.key = key
        self._entities = {
            (mention.begin, mention.end): number
            for number, chain in enumerate(key.chains)
            for mention in chain
        }

    def entity(self, mention: Mention) -> int | None:
        """Return the number of the key's chain that has exactly this span."""
        return self._entities.get((mention.begin, mention.end))


class Corpus:
    """What `Trainable.train` learns from."""

    def __init__(self, keys: Sequence[Document], upstream: Pipeline, seed: int = 0) -> None:
        """`keys` are analysed and labelled; `upstream` has the annotators before the trainee."""
        self.keys = keys
        self.upstream = upstream
        self.seed = seed
        self.substitute: Annotator | None = None

    def stand_in(self, annotator: Annotator) -> None:
        """Have later annotators learn from this one's output, in place of the trainee's.

        A model is too good on its own training data; a stand-in can give held-out results.
        """
        self.substitute = annotator

    def examples(self, *, mentions_given: bool = False) -> list[Example]:
        """Run fresh copies of the documents through the annotators before this one."""
        existing = Existing.MENTIONS if mentions_given else Existing.REPLACE
        examples = []
        for key in self.progress(self.keys, "preparing"):
            document = key.unlabelled(keep_mentions=mentions_given)
            self.upstream.annotate([document], existing)
            examples.append(Example(document, key))
        return examples

    @staticmethod
    def progress(items: Iterable[T], label: str) -> Iterable[T]:
        """Show a progress bar on a terminal."""
        from tqdm import tqdm

        return tqdm(items, desc=label, disable=None, leave=False)


def train(pipeline: Pipeline, keys: Sequence[Document], folder: Path, seed: int = 0) -> Path:
    """Write the trained models and a pipeline file that uses them. Return that file."""

    if not any(isinstance(annotator, Trainable) for annotator in pipeline.annotators):
        raise UsageError(f"{pipeline.spec.path} has nothing to train; choose another --pipeline")
    if not any(len(chain) > 1 for key in keys for chain in key.chains):
        raise InputError("the corpus has no chain of two mentions; give documents with chains")
    for start in Corpus.progress(range(0, len(keys), _BATCH), "analysing"):
        pipeline.analyse(keys[start : start + _BATCH])
    keys = [key for key in keys if key.tokens]

    spec, steps, annotators = pipeline.spec, list(pipeline.spec.steps), list(pipeline.annotators)
    folder.mkdir(parents=True, exist_ok=True)
    # An interrupted run must not leave old and new models side by side.
    with TemporaryDirectory(dir=folder, prefix=".training-") as name:
        scratch = Path(name).resolve()
        for position, annotator in enumerate(annotators):
            if isinstance(annotator, Trainable):
                logging.getLogger("coreframe").info("training %s", steps[position].use)
                corpus = Corpus(keys, pipeline.with_annotators(annotators[:position]), seed)
                options = {**steps[position].options, **annotator.train(corpus, scratch)}
                steps[position] = Step(steps[position].use, options)
                annotators[position] = corpus.substitute or spec.build(steps[position])
        for model in list(scratch.iterdir()):
            if model.is_dir() and (folder / model.name).exists():
                (folder / model.name).replace(scratch / f".old-{model.name}")
            model.replace(folder / model.name)
    steps = [
        Step(s.use, {k: _rehome(v, scratch, folder) for k, v in s.options.items()}) for s in steps
    ]
    path = folder / FILE_NAME
    write_atomically(path, replace(spec, steps=tuple(steps)).to_toml(folder).encode())
    return path


def _rehome(value: object, scratch: Path, folder: Path) -> object:
    if isinstance(value, list | tuple):
        return [_rehome(item, scratch, folder) for item in value]
    if isinstance(value, Path) and value.is_relative_to(scratch):
        return folder / value.relative_to(scratch)
    return value
