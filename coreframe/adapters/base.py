"""What Stanza and its fork CLASSLA have in common."""

from __future__ import annotations

import json
import shlex
import sys
from abc import abstractmethod
from collections.abc import Iterator, Sequence, Set
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from coreframe.adapters.segmentation import Segments, passages_of, set_segments
from coreframe.analysis.sentences import bounded, set_trees
from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.errors import CoreframeError, UsageError
from coreframe.layers import SEGMENTATION, Layer
from coreframe.model import Features, NamedEntity, Token

_BATCH_TOKENS = 20_000
_LONGEST_WORD = 100
"""A batch is padded to its longest word, so one endless word would exhaust memory."""


class _Piece(NamedTuple):
    """A sentence, or part of one too long to parse."""

    document: Document
    tokens: Sequence[Token]
    missing: Set[str]


class LibraryAnalyser(Annotator):
    """Fills the layers that documents lack. The library sees the others as the input has them."""

    library: ClassVar[str]
    """The name of the package, of the extra that installs it, and of the analyser."""
    multithreaded = True

    def __init__(self, language: str, models: Path | None = None) -> None:
        self.language = language
        self.models = models

    @abstractmethod
    def _fetch(self) -> None:
        """Download the official models into `folder`."""

    @abstractmethod
    def _segment(self, passages: Sequence[str]) -> list[Segments]: ...

    @property
    @abstractmethod
    def _pipeline(self) -> Any:
        """The library's pipeline for ready tokens."""

    @property
    def folder(self) -> Path:
        if self.models:
            return self.models
        return Path(import_module(f"{self.library}.resources.common").DEFAULT_MODEL_DIR)

    def unavailable(self) -> str | None:
        if remedy := self._not_installed():
            return f"{remedy}\nand then: {self._download_command()}"
        try:
            resources = json.loads((self.folder / "resources.json").read_bytes())
            language = resources[self.language].get("alias", self.language)
        except (OSError, ValueError, LookupError, TypeError):
            language = None
        if language and (self.folder / language).is_dir():
            return None
        return (
            f"{self.folder} has no {self.library} models for '{self.language}'; "
            f"name their folder with --models, or run: {self._download_command()}"
        )

    def download(self) -> None:
        """Fetch the official models. Nothing else in the analyser goes to the network."""
        if remedy := self._not_installed():
            raise UsageError(remedy)
        try:
            self._fetch()
        except Exception as error:  # CLASSLA raises nothing narrower.
            raise CoreframeError(
                f"{self.library} cannot download its models for '{self.language}' "
                f"({type(error).__name__}: {error}); check the language and the connection, or "
                "copy a model folder from another machine and name it with --models"
            ) from error

    def process(self, document: Document) -> None:
        self.process_batch([document])

    def process_batch(self, documents: Sequence[Document]) -> None:
        unsegmented = {d: passages_of(d) for d in documents if SEGMENTATION - d.layers}
        texts = [passage.text for passages in unsegmented.values() for passage in passages]
        segments = iter(self._segment(texts) if texts else ())
        for document, passages in unsegmented.items():
            set_segments(document, [(passage, next(segments)) for passage in passages])
        trees: dict[Document, tuple[list[Any], list[Any]]] = {}
        for batch in self._batches(documents):
            for piece, sentence in zip(batch, self._analyse(batch), strict=True):
                _copy_words(sentence.words, piece)
                if Layer.DEPENDENCIES in piece.missing:
                    pieces, parses = trees.setdefault(piece.document, ([], []))
                    pieces.append(piece.tokens)
                    parses.append(_parse(sentence.words))
                if Layer.ENTITIES in piece.missing:
                    piece.document.entities += _entities(sentence, piece.tokens)
        for pieces, parses in trees.values():
            set_trees(pieces, parses)

    def _batches(self, documents: Sequence[Document]) -> Iterator[list[_Piece]]:
        batch: list[_Piece] = []
        size = 0
        for document in documents:
            missing = self.provides - SEGMENTATION - document.layers
            for sentence in document.sentences if missing else ():
                for tokens in bounded(sentence.tokens):
                    if size >= _BATCH_TOKENS:
                        yield batch
                        batch, size = [], 0
                    batch.append(_Piece(document, tokens, missing))
                    size += len(tokens)
        if batch:
            yield batch

    def _analyse(self, batch: Sequence[_Piece]) -> Any:
        words = [[token.form[:_LONGEST_WORD] for token in piece.tokens] for piece in batch]
        processors = self._pipeline.processors
        analysed = processors["tokenize"].process(words)
        missing = {layer for piece in batch for layer in piece.missing}
        stages = {
            # The lemmatiser and the parser also read the tagger's own XPOS.
            "pos": missing - {Layer.ENTITIES},
            "lemma": missing & {Layer.LEMMAS},
            "depparse": missing & {Layer.DEPENDENCIES},
            "ner": missing & {Layer.ENTITIES},
        }
        for name, wanted in stages.items():
            if wanted:
                analysed = processors[name].process(analysed)
                for piece, sentence in zip(batch, analysed.sentences, strict=True):
                    _impose_input(piece, sentence.words)
        return analysed.sentences

    def _load(self, processors: str, **options: object) -> Any:
        """Build the library's pipeline, which takes a GPU if there is one."""
        try:
            return import_module(self.library).Pipeline(
                self.language,
                dir=str(self.folder),
                processors=processors,
                logging_level="ERROR",
                **options,
            )
        except Exception as error:
            raise UsageError(
                f"the {self.library} models in {self.folder} do not load "
                f"({type(error).__name__}: {error}); run: {self._download_command()}"
            ) from error

    def _not_installed(self) -> str | None:
        if find_spec(self.library):
            return None
        command = [sys.executable, "-m", "pip", "install", f"coreframe-uima[{self.library}]"]
        return f"the analyser '{self.library}' is not installed; run: {shlex.join(command)}"

    def _download_command(self) -> str:
        folder = ["--models", str(self.models)] if self.models else []
        return shlex.join(
            ["coreframe", "download", "--lang", self.language, "--analyser", self.library, *folder]
        )


def _impose_input(piece: _Piece, words: Sequence[Any]) -> None:
    for token, word in zip(piece.tokens, words, strict=True):
        if Layer.UPOS not in piece.missing:
            word.upos = token.upos or word.upos
        if Layer.FEATURES not in piece.missing:
            word.feats = str(token.feats) or None
        if Layer.LEMMAS not in piece.missing:
            word.lemma = token.lemma or token.form


def _value(written: str | None) -> str:
    return "" if written in (None, "_") else str(written)


def _copy_words(words: Sequence[Any], piece: _Piece) -> None:
    for token, word in zip(piece.tokens, words, strict=True):
        if Layer.UPOS in piece.missing:
            token.upos, token.xpos = _value(word.upos), _value(word.xpos)
        if Layer.FEATURES in piece.missing:
            token.feats = Features.parse(_value(word.feats))
        if Layer.LEMMAS in piece.missing:
            whole = len(token.form) <= _LONGEST_WORD
            token.lemma = (whole and _value(word.lemma)) or token.form


def _parse(words: Sequence[Any]) -> tuple[list[int], list[str]]:
    """Return the heads, with a root as its own, and the relations."""
    heads = [word.head - 1 if word.head else place for place, word in enumerate(words)]
    # The libraries choose labels apart from heads, so a word with a head may be called the root.
    relations = [
        "dep" if word.deprel in ("root", "<PAD>", "<UNK>") else word.deprel for word in words
    ]
    return heads, relations


def _entities(sentence: Any, tokens: Sequence[Token]) -> Iterator[NamedEntity]:
    for entity in sentence.ents:
        first, last = (tokens[entity.words[edge].id - 1] for edge in (0, -1))
        # CLASSLA calls a possessive adjective made from a person's name DERIV-PER.
        yield NamedEntity(first.begin, last.end, entity.type.removeprefix("DERIV-"))
