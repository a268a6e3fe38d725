"""The joint network. PyTorch trains it; users run its ONNX export."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from coreframe.analysis.words import PIECE_SLOTS, STEM_SLOTS

EMBEDDING = 64
STATE = 320
_TAG_HIDDEN = 192
_ARC_HIDDEN = 128
_RELATION_HIDDEN = 96
_MAX_DISTANCE = 12


def _dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    """PyTorch's own draws a number for each value, a tenth of training time; this one per eight."""
    if not training:
        return values
    noise = torch.empty(values.numel() // 8, dtype=torch.long).random_(-(2**63), None)
    return values * ((noise.view(torch.uint8).view(values.shape) >= int(256 * rate)) / (1 - rate))


class Embedder(nn.Module):
    """A word's vector: its start, its grammar, its first piece and the mean of its pieces."""

    def __init__(self, features: int, pretrained: Tensor) -> None:
        super().__init__()
        self.features = nn.Embedding(features + 1, EMBEDDING, padding_idx=0)
        nn.init.normal_(self.features.weight[1:], std=0.02)
        self.pretrained = functional.pad(pretrained, (0, 0, 1, 0))
        self.projection = nn.Linear(pretrained.shape[1], 2 * EMBEDDING, bias=False)
        self.projected: Tensor | None = None

    def bake(self) -> None:
        """Apply the learned projection once, so that an export holds only the narrow table."""
        self.projected = nn.Parameter(self._project(self.pretrained))

    def _project(self, vectors: Tensor) -> Tensor:
        return functional.linear(vectors, self.projection.weight) * 0.25

    def forward(self, words: Tensor) -> Tensor:
        pieces = words[..., -PIECE_SLOTS:]
        if self.projected is None:
            used, places = pieces.unique(return_inverse=True)
            table = self._project(_dropout(self.pretrained[used], 0.1, self.training))
            vectors = functional.embedding(places, table)
        else:
            vectors = functional.embedding(pieces, self.projected)
        count = (pieces > 0).float().sum(-1, keepdim=True).clamp(min=1)
        features = self.features(words[..., :-PIECE_SLOTS]) * 3
        parts = [
            features[:, :, :STEM_SLOTS].sum(2),
            features[:, :, STEM_SLOTS:].sum(2),
            vectors[:, :, 0, :EMBEDDING],
            vectors[..., EMBEDDING:].sum(2) / count.sqrt(),
        ]
        return torch.cat(parts, -1)


class TagScorer(nn.Module):
    """Scores whole tags. Tags that share a feature share weights, which helps the rare ones."""

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__()
        parts = [set(tag.replace(" ", "|").split("|")) for tag in tags]
        names = sorted(set().union(*parts))
        self.membership = torch.tensor([[float(name in has) for name in names] for has in parts])
        self.shared = nn.Parameter(torch.zeros(len(names), _TAG_HIDDEN))
        self.own = nn.Linear(_TAG_HIDDEN, len(tags))

    def bake(self) -> None:
        """Fold the shared weights into each tag's own."""
        self.own.weight.data += self.membership @ self.shared.data
        self.shared.data.zero_()

    def forward(self, hidden: Tensor) -> Tensor:
        scores: Tensor = self.own(hidden)
        if self.training:
            scores = scores + hidden @ self.shared.T @ self.membership.T
        return scores


class RelationScorer(nn.Module):
    """Scores the relations between each dependent and the head chosen for it."""

    def __init__(self, relations: int) -> None:
        super().__init__()
        self.output = nn.Linear(3 * _RELATION_HIDDEN, relations)

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        own, theirs = dependents[..., :_RELATION_HIDDEN], heads[..., _RELATION_HIDDEN:]
        scores: Tensor = self.output(torch.cat([own, theirs, own * theirs], -1))
        return scores


class JointModel(nn.Module):
    """Two BiLSTM layers serve tags and entities, and a third one the parser.

    Tensors are indexed by position, then sentence. A word that is its own head is the root.
    """

    def __init__(
        self, embedder: Embedder, tags: Sequence[str], relations: int, entities: int, dropout: float
    ) -> None:
        super().__init__()
        self.embedder = embedder
        self.rate = dropout
        self.layers = nn.ModuleList(
            nn.LSTM(size, STATE // 2, bidirectional=True) for size in (4 * EMBEDDING, STATE, STATE)
        )
        self.word_hidden = nn.Linear(STATE + 4 * EMBEDDING, _TAG_HIDDEN + EMBEDDING)
        self.tags = TagScorer(tags)
        self.entities = nn.Linear(EMBEDDING, entities)
        self.tag_feedback = nn.Linear(_TAG_HIDDEN, STATE, bias=False)
        self.parser_hidden = nn.Linear(STATE, 2 * _ARC_HIDDEN + 2 * _RELATION_HIDDEN)
        self.bilinear = nn.Linear(_ARC_HIDDEN, _ARC_HIDDEN)
        self.distances = nn.Linear(_ARC_HIDDEN, 2 * _MAX_DISTANCE + 1)
        self.relations = RelationScorer(relations)
        nn.init.zeros_(self.bilinear.weight)
        nn.init.normal_(self.tag_feedback.weight, std=0.01)

    def dropout(self, values: Tensor) -> Tensor:
        return _dropout(values, self.rate, self.training)

    def encode(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the parser's input, the input of `tags`, and the entity scores."""
        vectors = self.dropout(self.embedder(words))
        first = self.layers[0](vectors)[0]
        states = self.dropout(first + self.layers[1](self.dropout(first))[0])
        hidden = functional.leaky_relu(self.word_hidden(torch.cat([states, vectors], -1)), 0.1)
        hidden = _dropout(hidden, self.rate / 2, self.training)
        return states, hidden[..., :_TAG_HIDDEN], self.entities(hidden[..., _TAG_HIDDEN:])

    def parse(self, states: Tensor, tag_hidden: Tensor) -> tuple[Tensor, Tensor]:
        """Return arc scores by sentence, dependent and head, and the input of `relations`."""
        states = states + self.tag_feedback(tag_hidden)
        states = self.dropout(0.5 * states + self.layers[2](states)[0]).transpose(0, 1)
        hidden = functional.leaky_relu(self.parser_hidden(states), 0.1)
        hidden = _dropout(hidden, self.rate / 2, self.training)
        dependents, heads, roles = hidden.split([_ARC_HIDDEN] * 2 + [2 * _RELATION_HIDDEN], -1)
        places = torch.arange(states.shape[1])
        offsets = (places[None] - places[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE)
        offsets = (offsets + _MAX_DISTANCE).expand(states.shape[0], -1, -1)
        arcs = self.bilinear(dependents) @ heads.transpose(1, 2)
        return arcs + self.distances(dependents).gather(2, offsets), roles

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        states, tag_hidden, entities = self.encode(words)
        arcs, roles = self.parse(states, tag_hidden)
        return self.tags(tag_hidden), entities, arcs, roles
