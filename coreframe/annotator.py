"""The contract between a pipeline and its steps."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coreframe.document import Document

if TYPE_CHECKING:
    from coreframe.training import Corpus


class Annotator(ABC):
    """One step of a pipeline.

    The options in a pipeline file are passed to the constructor by name. One annotated as `Path`
    is relative to that file, or reads `package:path/inside`. A parameter called `language` gets
    the pipeline's language code. Keep the constructor cheap, and load resources once, on first
    use (`functools.cached_property`).
    """

    requires: Set[str] = frozenset()
    """Layers that must be there."""
    uses: Set[str] = frozenset()
    """Layers that help if they are there: look in `document.layers`."""
    provides: Set[str] = frozenset()
    """Layers that are there afterwards. An analyser fills only those not in `document.layers`."""
    multithreaded = False
    """It uses every core or a GPU by itself, so a batch gains nothing from more workers."""

    @abstractmethod
    def process(self, document: Document) -> None:
        """Annotate the document in place. The pipeline updates `document.layers`."""

    def process_batch(self, documents: Sequence[Document]) -> None:
        """Override this where several documents at once are faster."""
        for document in documents:
            self.process(document)

    def unavailable(self) -> str | None:
        """Return what the user must install or download first, if anything."""
        return None


class Trainable(Annotator):
    """An annotator that `coreframe train` can fit to a corpus."""

    @abstractmethod
    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        """Write a model into `folder`, and return the options that make this annotator use it."""
