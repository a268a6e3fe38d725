"""Runs a trained network over the sentences of one document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from coreframe.analysis.decoding import EntityDecoder, best_tree, entity_spans
from coreframe.analysis.labels import Labels
from coreframe.analysis.storage import read_tables
from coreframe.analysis.words import Lexicon, WordEncoder, in_capitals
from coreframe.runtime import open_session

NETWORK_FILE = "network.onnx"
RELATIONS_FILE = "relations.onnx"
VOCABULARY_FILE = "vocabulary.json.gz"
_BATCH_TOKENS = 400
_MAX_PADDING = 24
_CACHED_WORDS = 50_000


@dataclass(slots=True)
class Prediction:
    tags: list[str]
    heads: list[int]
    """Counted from 0. The root is its own head."""
    relations: list[str]
    entities: list[tuple[int, int, str]]
    """The start, end and label of each name."""


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    tokens = 0
    for number in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = len(batch) * lengths[number]
        if padded > _BATCH_TOKENS or padded - tokens > _MAX_PADDING:
            yield batch
            batch, tokens = [], 0
        batch.append(number)
        tokens += lengths[number]
    if batch:
        yield batch


class Network:
    def __init__(self, folder: Path) -> None:
        tables = read_tables(folder / VOCABULARY_FILE)
        self.lexicon = Lexicon(**tables["lexicon"])
        self._labels = Labels(**tables["labels"])
        self._encode = lru_cache(_CACHED_WORDS)(
            WordEncoder(self.lexicon, tables["features"]).encode
        )
        self._entities = EntityDecoder(self._labels.entities)
        self._upos = np.array([tag.partition(" ")[0] for tag in self._labels.tags])
        self._root = self._labels.relations.index("root")
        self._network = open_session((folder / NETWORK_FILE).read_bytes())
        self._relations = open_session((folder / RELATIONS_FILE).read_bytes())

    def predict(
        self, sentences: Sequence[Sequence[str]], upos: Sequence[Sequence[str]] | None = None
    ) -> list[Prediction]:
        """Analyse short sentences. Where `upos` is given, the predicted tags agree with it."""
        found: dict[int, Prediction] = {}
        for batch in _batches([len(sentence) for sentence in sentences]):
            given = [upos[number] for number in batch] if upos else []
            found.update(zip(batch, self._run([sentences[n] for n in batch], given), strict=True))
        return [found[number] for number in range(len(sentences))]

    def _run(
        self, sentences: Sequence[Sequence[str]], upos: Sequence[Sequence[str]]
    ) -> Iterator[Prediction]:
        lengths = np.array([len(sentence) for sentence in sentences], np.int32)
        rows = []
        for sentence in sentences:
            capitals = in_capitals(sentence)
            rows.append([self._encode(form, capitals) for form in sentence])
        words = np.zeros((lengths.max(), len(rows), len(rows[0][0])), np.int64)
        for number, row in enumerate(rows):
            words[: len(row), number] = row
        tags, entities, arcs, roles = self._network.run(None, {"words": words, "lengths": lengths})
        for number, given in enumerate(upos):
            tags[: len(given), number] += 1e3 * (np.array(given)[:, None] == self._upos)
        tags = tags.argmax(-1)
        trees = [best_tree(arcs[n, :size, :size]) for n, size in enumerate(lengths)]
        head_roles = roles.copy()
        for number, tree in enumerate(trees):
            head_roles[number, : len(tree)] = roles[number, tree]
        (scores,) = self._relations.run(None, {"dependents": roles, "heads": head_roles})
        scores[..., self._root] = -np.inf
        relations, labels = scores.argmax(-1).tolist(), self._labels
        for number, tree in enumerate(trees):
            yield Prediction(
                [labels.tags[tag] for tag in tags[: len(tree), number].tolist()],
                tree,
                [
                    "root" if head == word else labels.relations[relations[number][word]]
                    for word, head in enumerate(tree)
                ],
                list(entity_spans(self._entities.decode(entities[: len(tree), number]))),
            )
