"""A checked sequence of annotators, and the way to load one."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from coreframe.annotator import Annotator
from coreframe.chains import build_chains
from coreframe.document import Document
from coreframe.errors import InputError, UsageError, unknown
from coreframe.existing import Existing, admit_given
from coreframe.layers import ANALYSIS, SEGMENTATION, Layer
from coreframe.limits import check_length
from coreframe.model import text_order
from coreframe.preprocessing import InputAnalysis, Preprocessor
from coreframe.registry import find_pack, packs_holding
from coreframe.spec import PipelineSpec, find_spec

if TYPE_CHECKING:
    from cassis import Cas

LAYER_CHOICES = ("all", "coreference")


def load(
    language: str,
    pipeline: str | Path = "default",
    *,
    analyser: str | None = None,
    models: str | Path | None = None,
) -> Pipeline:
    """Load one of a language pack's pipelines by name, or a pipeline file or folder."""
    spec = find_spec(find_pack(language), pipeline)
    folder = Path(models).resolve() if models else None
    loaded = Pipeline(replace(spec, analyser=analyser or spec.analyser, models=folder))
    if analyser:
        loaded.preprocessor.check_available()
    return loaded


class Pipeline:
    """Call it on a text, a CAS or a `Document`, and read `.chains` of the result."""

    def __init__(self, spec: PipelineSpec) -> None:
        self.spec = spec
        self.pack = find_pack(spec.language)
        self.preprocessor = Preprocessor(spec, self.pack)
        self.annotators = [spec.build(step) for step in spec.steps]
        others = packs_holding(step.use.partition(":")[0] for step in spec.steps)
        descriptors = (path for pack in (self.pack, *others) for path in pack.typesystems)
        self._typesystems = list(dict.fromkeys(descriptors))
        self._check()

    def with_annotators(self, annotators: Sequence[Annotator]) -> Pipeline:
        """Return a pipeline that shares this one's analyser and runs other annotators."""
        variant = copy(self)
        variant.annotators = list(annotators)
        variant._check()
        return variant

    def __call__(
        self,
        source: str | Cas | Document,
        *,
        existing: str = Existing.KEEP,
        layers: str | None = None,
        min_score: float = 0.0,
    ) -> Document:
        """Resolve one document. A CAS or a `Document` is changed in place."""
        document = _as_document(source)
        self.process_batch([document], existing=existing, layers=layers, min_score=min_score)
        if not isinstance(source, str | Document):
            document.to_cas()
        return document

    def process_batch(
        self,
        documents: Sequence[Document],
        *,
        existing: str = Existing.KEEP,
        layers: str | None = None,
        min_score: float = 0.0,
    ) -> None:
        """Resolve documents in place. Afterwards their views hold what is to be written."""
        if existing not in list(Existing):
            raise unknown("value of `existing`", existing, Existing)
        if layers not in (None, *LAYER_CHOICES):
            raise unknown("value of `layers`", str(layers), LAYER_CHOICES)
        mode = Existing(existing)
        whole = [layers == "all" if layers else not document.from_cas for document in documents]
        helpful = self._required.union(*(annotator.uses for annotator in self.annotators))
        inputs = [InputAnalysis(d, write_analysis=w) for d, w in zip(documents, whole, strict=True)]
        try:
            self._analyse(documents, [set(ANALYSIS) if w else helpful for w in whole])
            self.annotate(documents, mode)
            for document in documents:
                build_chains(document, mode, singletons=self.spec.singletons, min_score=min_score)
        finally:
            for analysis in inputs:
                analysis.restore()

    def analyse(self, documents: Sequence[Document]) -> None:
        """Run only the analyser. Its results stay on the views, so later runs do not redo them."""
        inputs = [InputAnalysis(document, write_analysis=True) for document in documents]
        self._analyse(documents, [set(ANALYSIS)] * len(documents))
        for document, analysis in zip(documents, inputs, strict=True):
            analysis.record()
            document.input_layers |= ANALYSIS & document.layers
            document.flaws = {}
            document.anchor_chains()

    def annotate(self, documents: Sequence[Document], existing: Existing) -> None:
        """Run the annotators on analysed documents, and leave the chains as they are."""
        for document in documents:
            document.mentions, document.links, document.fixed, document.notes = [], [], [], {}
            document.mentions_given = existing is Existing.MENTIONS
            document.layers &= set(ANALYSIS)
            if self._typesystems:
                from coreframe.cas import declare_types

                declare_types(document, self._typesystems)
        due = [document for document in documents if document.tokens]
        for document in due:
            self._check_input(document)
        detection = max((n for n, a in enumerate(self.annotators, 1) if _detects(a)), default=0)
        for annotator in self.annotators[:detection]:
            if not (existing is Existing.MENTIONS and _detects(annotator)):
                _run(annotator, due)
        for document in documents:
            admit_given(document, existing)
            document.layers.add(Layer.MENTIONS)
        for annotator in self.annotators[detection:]:
            _run(annotator, due)

    @property
    def _required(self) -> set[str]:
        return set(SEGMENTATION).union(*(annotator.requires for annotator in self.annotators))

    def _analyse(self, documents: Sequence[Document], wanted: Sequence[set[str]]) -> None:
        for document in documents:
            check_length(document.text)
            document.language = document.language or self.spec.language
        has_words = [document.trim(0, len(document.text)) for document in documents]
        wanted = [
            w if begin < end else set() for w, (begin, end) in zip(wanted, has_words, strict=True)
        ]
        self.preprocessor.fill(documents, wanted, self._required)
        for document, layers in zip(documents, wanted, strict=True):
            if layers and Layer.TOKENS not in document.layers:
                self._check_input(document)

    def _check_input(self, document: Document) -> None:
        own = {layer for annotator in self.annotators for layer in annotator.provides}
        missing = sorted((self._required & ANALYSIS) - document.layers - own)
        if missing:
            raise InputError(
                f"the pipeline needs {', '.join(missing)}, which neither the input nor the "
                f"analyser '{self.spec.analyser}' gives; use parsed input or another --analyser"
            )

    def _check(self) -> None:
        # Analysis may come with the input, and mentions with `--existing mentions`.
        available: set[str] = {*ANALYSIS, *self.preprocessor.provides}
        if not any(Layer.MENTIONS in annotator.provides for annotator in self.annotators):
            available.add(Layer.MENTIONS)
        for annotator in self.annotators:
            name = f"{self.spec.path}: {type(annotator).__name__}"
            if missing := sorted(set(annotator.requires) - available):
                raise UsageError(
                    f"{name} requires {', '.join(missing)}, which nothing before it provides; "
                    "add such an annotator, or move it up"
                )
            if remedy := annotator.unavailable():
                raise UsageError(f"{name}: {remedy}")
            available |= set(annotator.provides)


def _detects(annotator: Annotator) -> bool:
    return Layer.MENTIONS in annotator.provides and Layer.LINKS not in annotator.provides


def _run(annotator: Annotator, documents: Sequence[Document]) -> None:
    annotator.process_batch(documents)
    for document in documents:
        document.layers |= set(annotator.provides)
        if Layer.MENTIONS in annotator.provides:
            document.mentions.sort(key=text_order)


def _as_document(source: str | Cas | Document) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return Document(source)
    if not hasattr(source, "sofa_string"):
        raise TypeError(f"expected a text, a CAS or a Document, not {type(source).__name__}")
    from coreframe.cas import document_from_cas

    return document_from_cas(source, "document")
