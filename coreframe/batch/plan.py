"""Pairs each document with its output, and groups the documents into chunks of work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from more_itertools import peekable

from coreframe import formats
from coreframe.batch.inputs import Input, sources_of
from coreframe.batch.outputs import Claims, Destination
from coreframe.batch.work import Task, label
from coreframe.errors import InputError, UsageError
from coreframe.formats.base import ReadOptions

_CHUNK_CHARACTERS = 16_000
_CHUNK_DOCUMENTS = 32


class Placed(NamedTuple):
    task: Task
    target: Path | None
    ends_file: bool
    position: int
    """Where in its input the document ends."""


@dataclass
class Chunk:
    """A fraction of a second's work. The cuts do not depend on the number of workers."""

    documents: list[Placed] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Of inputs that could not be read or given a name."""
    characters: int = 0
    position: int = 0
    """How many bytes of all inputs are done after it."""


class Plan:
    """Refuses a call that would overwrite something, as far as file names tell, before any work."""

    def __init__(
        self,
        inputs: Sequence[Input],
        destination: Destination,
        options: ReadOptions,
        claims: Claims,
    ) -> None:
        self._destination, self._options, self._claims = destination, options, claims
        self.skipped = 0
        """Outputs that an earlier run finished."""
        self._ordinals = count()
        try:
            if destination.is_folder:
                self.inputs = [input for input in inputs if self._is_due(input)]
            else:
                self._check_fits_one_file(inputs)
                self.inputs = list(inputs) if self._claim(destination.path, "the output") else []
        except InputError as error:
            raise UsageError(str(error)) from error
        self.size = sum(input.size for input in self.inputs)

    def chunks(self) -> Iterator[Chunk]:
        chunk, done = Chunk(), 0
        for input in self.inputs:
            for placed in self._documents(input):
                if isinstance(placed, str):
                    chunk.errors.append(placed)
                    continue
                source = placed.task.source
                chunk.documents.append(placed)
                chunk.characters += (
                    len(source.content) // formats.FORMATS[source.format].bytes_per_character
                )
                chunk.position = done + placed.position
                if (
                    chunk.characters >= _CHUNK_CHARACTERS
                    or len(chunk.documents) >= _CHUNK_DOCUMENTS
                ):
                    yield chunk
                    chunk = Chunk()
            done += input.size
        chunk.position = done
        yield chunk

    def _documents(self, input: Input) -> Iterator[Placed | str]:
        """Yield the input's documents that are due, and a message for what fails."""
        place = self._in_folder if self._destination.is_folder else self._in_one_file
        try:
            yield from place(input)
        except (InputError, OSError) as error:
            yield formats.located(input.name, error)

    def _in_one_file(self, input: Input) -> Iterator[Placed]:
        documents = peekable(sources_of(input, self._options))
        if not self._destination.format.many and len(documents[:2]) > 1:
            raise self._too_many()
        for _, source, position in documents:
            yield Placed(
                Task(source, next(self._ordinals)), self._destination.path, False, position
            )

    def _in_folder(self, input: Input) -> Iterator[Placed | str]:
        for stem, group in groupby(sources_of(input, self._options), key=itemgetter(0)):
            documents = peekable(group)
            apart = not self._destination.format.many and len(documents[:2]) > 1
            due = claimed = self._named_by_file(input)
            for number, (_, source, position) in enumerate(documents):
                target = self._destination.target(stem, source.id if apart else None)
                if apart or not (claimed or number):
                    try:
                        due = self._claim(target, label(source))
                    except InputError as error:
                        due = False
                        yield formats.located(source.name, error)
                if due:
                    task = Task(source, 0 if apart else number)
                    yield Placed(task, target, not documents, position)

    def _named_by_file(self, input: Input) -> bool:
        """Whether the input's name alone tells its output's name."""
        many = formats.input_format(input.name, self._options).many
        return not input.is_zip and (self._destination.format.many or not many)

    def _is_due(self, input: Input) -> bool:
        if not self._named_by_file(input):
            return True
        return self._claim(self._destination.target(input.stem), input.name)

    def _claim(self, target: Path | None, claimant: str) -> bool:
        due = target is None or self._claims.claim(target, claimant)
        self.skipped += not due
        return due

    def _check_fits_one_file(self, inputs: Sequence[Input]) -> None:
        if len(inputs) > 1 and not self._destination.format.many:
            raise self._too_many()

    def _too_many(self) -> UsageError:
        return UsageError(
            f"a file in the format {self._destination.format.name} holds one document, and the "
            "input has several; write to a folder with -o DIR/"
        )
