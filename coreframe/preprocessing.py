"""Runs a pipeline's analyser where layers are missing, and keeps the input's own layers safe."""

from collections.abc import Sequence, Set
from functools import cache
from typing import Any

from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.errors import UsageError, unknown
from coreframe.layers import ANALYSIS, SEGMENTATION, TOKEN_FIELDS, Layer
from coreframe.model import Token
from coreframe.pack import LanguagePack
from coreframe.spec import PipelineSpec, Step

_ANY_LANGUAGE = {"stanza": "coreframe.adapters.stanza:StanzaAnalyser"}
_EMPTY = Token(0, 0, "")


def analysers_of(pack: LanguagePack) -> dict[str, str]:
    """Return the classes of the analysers that a pack can use, by name and its own first."""
    return {**pack.analysers, **_ANY_LANGUAGE, **pack.analysers}


class Preprocessor:
    """The analyser, then the pack's recogniser if named entities are still missing."""

    def __init__(self, spec: PipelineSpec, pack: LanguagePack) -> None:
        self.annotators: list[Annotator] = []
        self._unavailable = cache(lambda annotator: annotator.unavailable())
        if spec.analyser == "none":
            return
        use = analysers_of(pack).get(spec.analyser)
        if use is None:
            raise unknown("analyser", spec.analyser, [*analysers_of(pack), "none"])
        self.annotators.append(
            spec.build(Step(use, {"models": spec.models} if spec.models else {}))
        )
        if pack.recogniser and Layer.ENTITIES not in self.annotators[0].provides:
            self.annotators.append(spec.build(Step(pack.recogniser)))

    @property
    def provides(self) -> set[str]:
        return {layer for annotator in self.annotators for layer in annotator.provides}

    def check_available(self) -> None:
        for annotator in self.annotators:
            if remedy := self._unavailable(annotator):
                raise UsageError(remedy)

    def fill(
        self, documents: Sequence[Document], wanted: Sequence[Set[str]], required: Set[str]
    ) -> None:
        """Compute each document's wanted layers. An analyser that none requires may be absent."""
        for annotator in self.annotators:
            due = [
                document
                for document, layers in zip(documents, wanted, strict=True)
                if (annotator.provides & layers) - document.layers
            ]
            if due and (remedy := self._unavailable(annotator)):
                if any((annotator.provides & required) - document.layers for document in due):
                    raise UsageError(remedy)
            elif due:
                annotator.process_batch(due)
                for document in due:
                    document.layers |= set(annotator.provides)
                    document.index_children()
                    document.set_entities(document.entities)


class InputAnalysis:
    """Sets aside the layers whose computed values must not be written, and puts them back."""

    def __init__(self, document: Document, *, write_analysis: bool) -> None:
        self._document = document
        self._before = set(document.layers)
        self._hidden = set(document.flaws) if write_analysis else ANALYSIS - SEGMENTATION
        self._hidden = self._hidden - self._before
        self._entities = document.entities
        self._values: dict[str, list[Any]] = {}
        if not write_analysis or any(token.xpos for token in document.tokens):
            self._values["xpos"] = [token.xpos for token in document.tokens]
        for layer in self._hidden & TOKEN_FIELDS.keys():
            for name in TOKEN_FIELDS[layer]:
                self._values[name] = [getattr(token, name) for token in document.tokens]
                self._assign(name, [])
        if Layer.ENTITIES in self._hidden:
            document.entities = []

    def restore(self) -> None:
        document = self._document
        self.record()
        for name, values in self._values.items():
            self._assign(name, values)
        if Layer.ENTITIES in self._hidden:
            document.set_entities(self._entities)
        document.layers -= self._hidden

    def record(self) -> None:
        """Note which layers were computed, for the writers and for the user."""
        document = self._document
        computed = [
            layer for layer in Layer if layer in (ANALYSIS & document.layers) - self._before
        ]
        document.added_layers.update(set(computed) - self._hidden)
        for layer in computed:
            if layer in document.flaws:
                document.messages.append(
                    f"the input's layer '{layer}' is {document.flaws[layer]}: "
                    "computed in memory, and the input's own left as it was"
                )
        absent = [layer for layer in computed if layer not in document.flaws]
        if absent and Layer.TOKENS in self._before:
            where = " in memory" if self._hidden.intersection(absent) else ""
            document.messages.append(f"computed{where} what the input lacks: {', '.join(absent)}")

    def _assign(self, name: str, values: Sequence[Any]) -> None:
        tokens = self._document.tokens
        for token, value in zip(
            tokens, values or [getattr(_EMPTY, name)] * len(tokens), strict=True
        ):
            setattr(token, name, value)
