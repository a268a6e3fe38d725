"""What the trained resolvers share: feature sets, and a model for each source of mentions."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from coreframe.annotator import Trainable
from coreframe.document import Document
from coreframe.errors import UsageError
from coreframe.layers import Layer
from coreframe.learning import load_model, save_model
from coreframe.learning.store import Upgrade
from coreframe.pairs.features import FeatureTable, import_functions
from coreframe.training import Corpus, Example

Model = dict[str, Any]


class TrainedResolver(Trainable):
    """Detected mentions mostly corefer with nothing; given ones mostly do. Each has its model."""

    requires = frozenset({Layer.MENTIONS, Layer.DESCRIPTIONS})
    uses = frozenset({Layer.LEMMAS, Layer.UPOS, Layer.FEATURES})
    provides = frozenset({Layer.LINKS})
    kind: ClassVar[str]
    model_version: ClassVar[int] = 1
    upgrades: ClassVar[Mapping[int, Upgrade]] = {}

    def __init__(self, features: Sequence[str], model: Path | None, work_limit: int) -> None:
        self.feature_sets = import_functions(features)
        self.model = model
        self.work_limit = work_limit

    @abstractmethod
    def fit(self, examples: Sequence[Example], corpus: Corpus) -> Model: ...

    @abstractmethod
    def resolve(self, document: Document, table: FeatureTable, model: Model) -> None: ...

    def process(self, document: Document) -> None:
        table = FeatureTable(document, self.feature_sets)
        if list(table.features) != self._models["features"]:
            changed = sorted(set(table.features) ^ set(self._models["features"])) or ["their order"]
            raise UsageError(
                f"{self.model} was trained with other features ({', '.join(changed)}); "
                "run `coreframe train` with this pipeline"
            )
        if len(document.mentions) > 1:
            self.resolve(document, table, self.model_for(document))

    def model_for(self, document: Document) -> Model:
        given = document.mentions_given or "detected" not in self._models
        model: Model = self._models["given" if given else "detected"]
        return model

    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        examples = corpus.examples(mentions_given=True)
        names = list(FeatureTable(examples[0].document, self.feature_sets).features)
        models = {"features": names, "given": self.fit(examples, corpus)}
        if any(Layer.MENTIONS in step.provides for step in corpus.upstream.annotators):
            models["detected"] = self.fit(corpus.examples(), corpus)
        path = folder / f"{self.kind}.npz"
        save_model(path, self.kind, self.model_version, models)
        return {"model": path}

    @cached_property
    def _models(self) -> Model:
        if self.model is None:
            raise UsageError(
                f"{type(self).__name__} has no model; run `coreframe train` with this pipeline, "
                "and use the pipeline that it writes"
            )
        return load_model(self.model, self.kind, self.model_version, self.upgrades)
