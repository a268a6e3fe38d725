"""The training loop, over sentences that each have only some of the labels."""

import logging
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from coreframe.analysis.labels import Labels
from coreframe.analysis.training.corpus import Example
from coreframe.analysis.training.model import JointModel
from coreframe.analysis.words import PIECE_SLOTS, STEM_SLOTS, WordEncoder, in_capitals, model_form

_UNKNOWN = -100
_BATCH_TOKENS = 500
_RATE = 4e-3
_CAPITALS_SHARE = 0.05
_HEADLINE_SHARE = 0.06
_log = logging.getLogger(__name__)


@dataclass
class _Encoded:
    example: Example
    words: Tensor
    words_in_capitals: Tensor
    targets: Tensor
    """For each word: tag, entity, head and relation."""
    has_tree: bool


def _encode(examples: Sequence[Example], encoder: WordEncoder, labels: Labels) -> list[_Encoded]:
    encode = cache(encoder.encode)
    tags, entities, relations = (
        {name: number for number, name in enumerate(names)}
        for names in (labels.tags, labels.entities, labels.relations)
    )
    encoded = []
    for example in examples:
        forms = [model_form(form) for form in example.forms]
        capitals = in_capitals(forms)
        targets = [
            [
                tags.get(word.tag or "", _UNKNOWN),
                entities.get(word.entity or "", _UNKNOWN),
                _UNKNOWN if word.head is None else word.head - 1 if word.head else place,
                relations.get(word.deprel or "", _UNKNOWN),
            ]
            for place, word in enumerate(example.words)
        ]
        encoded.append(
            _Encoded(
                example,
                torch.tensor([encode(form, capitals) for form in forms]),
                torch.tensor([encode(form.upper(), True) for form in forms]),
                torch.tensor(targets),
                any(word.head is not None for word in example.words),
            )
        )
    return encoded


def _batches(encoded: Sequence[_Encoded], rng: random.Random) -> Iterator[list[_Encoded]]:
    """Group sentences of like length, and keep apart those that need no parser."""
    chosen = [item for item in encoded if rng.random() < item.example.weight]
    chosen.sort(key=lambda item: (item.has_tree, len(item.words) + 2 * rng.random()))
    batch: list[_Encoded] = []
    for item in chosen:
        if batch and (
            len(batch) * len(item.words) > _BATCH_TOKENS or item.has_tree != batch[0].has_tree
        ):
            yield batch
            batch = []
        batch.append(item)
    yield batch


def _hide_features(words: Tensor) -> Tensor:
    """Make some words look unseen, and blank single features of others."""
    keep = torch.rand(words.shape) > 0.1
    keep[..., :STEM_SLOTS] &= torch.rand(*words.shape[:2], 1) > 0.25
    keep[..., -PIECE_SLOTS:] = torch.rand(*words.shape[:2], 1) > 0.1
    return words * keep


def _cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(scores.flatten(0, 1), targets.flatten(), reduction="sum")


def _vary(item: _Encoded, rng: random.Random) -> tuple[Tensor, Tensor]:
    """Sometimes show a sentence in capitals, or without its full stop, like a headline."""
    words = item.words_in_capitals if rng.random() < _CAPITALS_SHARE else item.words
    size = len(words)
    if rng.random() < _HEADLINE_SHARE and size > 1 and item.example.words[-1].form == ".":
        size -= all(word.head != size for word in item.example.words)
    return words[:size], item.targets[:size]


def _loss(model: JointModel, batch: Sequence[_Encoded], rng: random.Random) -> Tensor:
    varied = [_vary(item, rng) for item in batch]
    words = pad_sequence([words for words, _ in varied])
    targets = pad_sequence([targets for _, targets in varied], padding_value=_UNKNOWN)
    tags, entities, heads, relations = targets.unbind(-1)
    states, tag_hidden, entity_scores = model.encode(_hide_features(words))
    loss = _cross_entropy(entity_scores, entities)
    if (tags != _UNKNOWN).any():
        loss = loss + _cross_entropy(model.tags(tag_hidden), tags)
    if batch[0].has_tree:
        arcs, roles = model.parse(states, tag_hidden)
        padding = (words == 0).all(-1).T
        loss = loss + _cross_entropy(arcs.masked_fill(padding[:, None], -1e4), heads.T)
        head_roles = roles[torch.arange(len(batch))[:, None], heads.T.clamp(min=0)]
        loss = loss + _cross_entropy(model.relations(roles, head_roles), relations.T)
    return loss / _BATCH_TOKENS


def fit(
    model: JointModel,
    examples: Sequence[Example],
    encoder: WordEncoder,
    labels: Labels,
    epochs: int,
) -> Iterator[int]:
    """Train, and yield the number of each finished epoch. The rate rises, holds, then falls."""
    rng = random.Random(torch.initial_seed())
    encoded = _encode(examples, encoder, labels)
    optimiser = torch.optim.AdamW(
        model.parameters(), betas=(0.9, 0.98), eps=1e-7, weight_decay=0.05, fused=True
    )
    steps = 0
    for epoch in range(epochs):
        model.train()
        started, total = time.process_time(), 0.0
        batches = list(_batches(encoded, rng))
        rng.shuffle(batches)
        for number, batch in enumerate(batches):
            steps += 1
            remaining = 1 - (epoch + number / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = _RATE * min(steps / 60, 1, remaining / 0.7)
            optimiser.zero_grad()
            loss = _loss(model, batch, rng)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.layers.parameters(), 1.0)
            optimiser.step()
            total += loss.item()
        seconds = time.process_time() - started
        _log.info("epoch %d: loss %.3f, %.0f s", epoch + 1, total / len(batches), seconds)
        yield epoch + 1
