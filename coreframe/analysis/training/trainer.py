"""Trains a language's network and keeps its files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from coreframe.analysis.labels import Labels
from coreframe.analysis.network import VOCABULARY_FILE
from coreframe.analysis.storage import write_tables
from coreframe.analysis.training.corpus import Corpus, Example
from coreframe.analysis.training.export import export
from coreframe.analysis.training.fit import fit
from coreframe.analysis.training.model import Embedder, JointModel
from coreframe.analysis.training.vocabulary import build_lexicon, choose_features
from coreframe.analysis.words import WordEncoder


def _labels(examples: Sequence[Example]) -> Labels:
    words = [word for example in examples for word in example.words]
    tags = Counter(word.tag for word in words)
    return Labels(
        sorted(tag for tag, count in tags.items() if tag and count > 1),
        sorted({word.deprel for word in words if word.deprel}),
        sorted({word.entity for word in words if word.entity}),
    )


class Trainer:
    def __init__(self, corpus: Corpus, dropout: float, seed: int = 0) -> None:
        torch.manual_seed(seed)
        torch.set_flush_denormal(True)
        self.lexicon, pretrained = build_lexicon(corpus)
        self.features = choose_features(self.lexicon, corpus.train)
        self.labels = labels = _labels(corpus.train)
        embedder = Embedder(len(self.features), pretrained)
        self.model = JointModel(
            embedder, labels.tags, len(labels.relations), len(labels.entities), dropout
        )

    def fit(self, examples: Sequence[Example], epochs: int) -> Iterator[int]:
        encoder = WordEncoder(self.lexicon, self.features)
        return fit(self.model, examples, encoder, self.labels, epochs)

    def save_checkpoint(self, path: Path) -> None:
        save_file(self.model.state_dict(), path)

    def load_checkpoint(self, path: Path) -> None:
        self.model.load_state_dict(load_file(path))

    def export(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        export(self.model, folder)
        tables = {"lexicon": vars(self.lexicon), "labels": asdict(self.labels)}
        write_tables(folder / VOCABULARY_FILE, {**tables, "features": self.features})
