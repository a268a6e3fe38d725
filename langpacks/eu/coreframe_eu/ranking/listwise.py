"""The network that ranks a mention's candidates against each other and against having none."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from coreframe.learning import Floats, Integers, Network
from coreframe_eu.ranking.pairs import Pairs

_MENTIONS_PER_STEP = 48
_UNITS, _EPOCHS, _RATE, _DROPOUT = 64, 9, 0.002, 0.4


def pair_rows(pairs: Pairs, traits: Floats) -> Floats:
    """Return the network's rows: the later mention, the earlier one, then their relation."""
    return np.vstack([np.hstack([traits[i], traits[j], r]) for i, j, r in pairs.relations()])


def score_pairs(network: Network, pairs: Pairs, traits: Floats) -> Floats:
    """Score `pair_rows`, but take each mention through the first layer only once."""
    if not len(network.columns):
        return np.full(len(pairs.later), network.bias)
    width = traits.shape[1]
    parts = np.minimum(network.columns // width, 2)

    def layer(rows: Floats, part: int) -> Floats:
        own = parts == part
        inputs = rows.T[network.columns[own] - part * width] > network.thresholds[own, None]
        activations: Floats = inputs.T.astype(np.float32) @ network.hidden[own]
        return activations

    as_later, as_earlier = layer(traits, 0) + network.hidden_bias, layer(traits, 1)
    scores = []
    for later, earlier, relations in pairs.relations():
        activations = layer(relations, 2)
        activations += as_later[later]
        activations += as_earlier[earlier]
        scores.append(np.maximum(activations, 0, out=activations) @ network.output)
    return np.concatenate(scores, dtype=np.float64) + network.bias


def fit_ranking(rows: Floats, labels: Floats, starts: Integers, seed: int) -> Network:
    """Maximise the share of the right candidates in a softmax, where "none" scores 0.

    `starts` holds the first row of each mention.
    """
    random = np.random.default_rng(seed)
    # This fit only chooses the thresholds that make the inputs; its weights are replaced.
    sample = random.permutation(len(rows))[:30_000]
    network = Network.fit(rows[sample], labels[sample], units=1, epochs=1, seed=seed)
    if not len(network.columns):
        return network
    inputs = np.take(rows, network.columns, 1) > network.thresholds
    mean = inputs.mean(0, dtype=np.float32)
    lengths = np.diff(starts, append=len(rows))
    weights = [
        random.normal(0, 0.03, (len(mean), _UNITS)).astype(np.float32),
        np.zeros(_UNITS, np.float32),
        random.normal(0, 0.1, _UNITS).astype(np.float32),
        np.full(1, -4, np.float32),
    ]
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]
    steps = 1 + len(starts) // _MENTIONS_PER_STEP
    orders = (random.permutation(len(starts)) for _ in range(_EPOCHS))
    batches = [batch for order in orders for batch in np.array_split(order, steps)]
    for step, batch in enumerate(batches, 1):
        sizes = lengths[batch]
        firsts = np.cumsum(sizes) - sizes
        taken = np.arange(sizes.sum()) + np.repeat(starts[batch] - firsts, sizes)
        kept = (random.random((len(batch), len(mean)), np.float32) > _DROPOUT) / np.float32(
            1 - _DROPOUT
        )
        centred = (inputs[taken] - mean) * np.repeat(kept, sizes, 0)
        gradients = _gradients(weights, centred, labels[taken], firsts, sizes)
        # Adam, with a rate that falls to zero.
        pace = _RATE * (1 - (step - 1) / len(batches))
        for weight, gradient, (first, second) in zip(weights, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            weight -= pace * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-6)
    hidden, hidden_bias, output, bias = weights
    return replace(
        network,
        hidden=hidden,
        hidden_bias=hidden_bias - mean @ hidden,
        output=output,
        bias=float(bias[0]),
    )


def _gradients(
    weights: list[Floats], inputs: Floats, labels: Floats, firsts: Integers, sizes: Integers
) -> list[Floats]:
    hidden, hidden_bias, output, bias = weights
    active = np.maximum(inputs @ hidden + hidden_bias, 0)
    odds = np.exp(np.clip(active @ output + bias, -25, 25))
    right = odds * labels
    errors = odds / np.repeat(1 + np.add.reduceat(odds, firsts), sizes)
    errors -= right / np.repeat(np.add.reduceat(right, firsts) + 1e-20, sizes)
    errors /= len(firsts)
    below = np.outer(errors, output) * (active > 0)
    return [inputs.T @ below, below.sum(0), errors @ active, errors.sum(keepdims=True)]
