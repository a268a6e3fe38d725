"""From weighted pairs to a document's links."""

from collections.abc import Iterable

import numpy as np

from coreframe.document import Document
from coreframe.groups import Groups
from coreframe.learning import Floats, Integers
from coreframe.model import Link
from coreframe.pairs.candidates import Pairs
from coreframe.pairs.ilp import cluster


def transitive_choice(
    document: Document,
    pairs: Pairs,
    weights: Floats,
    work_limit: int,
    apart: Iterable[tuple[int, int]] = (),
) -> Integers:
    """Solve the ILP from the links that the document has. Return the pairs that span its clusters.

    Of the pairs within a cluster, each mention's best one to an earlier mention is preferred.
    """
    position = {mention: number for number, mention in enumerate(document.mentions)}
    groups = Groups[int]()
    for link in document.links:
        if link.anaphor in position and link.antecedent in position:
            groups.join(position[link.antecedent], position[link.anaphor])
    node = np.array([groups.find(number) for number in range(len(position))], int)
    u, v = node[pairs[0]], node[pairs[1]]
    useful = np.flatnonzero(_within_components(u, v, weights, len(node)))
    clustering = cluster(
        zip(u[useful].tolist(), v[useful].tolist(), weights[useful].tolist(), strict=True),
        apart=[(groups.find(a), groups.find(b)) for a, b in apart if node[a] != node[b]],
        exclusive={groups.find(position[entity[0]]) for entity in document.fixed},
        work_limit=work_limit,
    )
    if clustering.unproven:
        document.messages.append(
            f"the ILP reached its work limit in {clustering.unproven} of its components: their "
            "chains are the best transitive solution found, and may not be the optimum"
        )
    label = np.array([clustering.groups.find(number) for number in node.tolist()], int)
    inside = np.flatnonzero((label[pairs[0]] == label[pairs[1]]) & (weights > 0))
    inside = inside[np.lexsort((-pairs[0][inside], -weights[inside]))]
    best = inside[np.unique(pairs[1][inside], return_index=True)[1]]
    ordered = [*best.tolist(), *inside.tolist()]
    return np.array([n for n in ordered if groups.join(int(u[n]), int(v[n]))], int)


def _within_components(u: Integers, v: Integers, weights: Floats, size: int) -> Integers:
    """Most pairs are negative and lie between components. Arrays drop them faster than graphs."""
    components = Groups[int]()
    for a, b in zip(u[weights > 0].tolist(), v[weights > 0].tolist(), strict=True):
        components.join(a, b)
    label = np.array([components.find(node) for node in range(size)], int)
    within: Integers = (label[u] == label[v]) & (u != v)
    return within


def closest_choice(pairs: Pairs, positive: Integers) -> Integers:
    """Of the positions in `positive`, return each mention's closest pair (Soon et al. 2001)."""
    backwards = positive[::-1]
    return backwards[np.unique(pairs[1][backwards], return_index=True)[1]]


def add_links(
    document: Document, pairs: Pairs, chosen: Integers, scores: Floats, source: str
) -> None:
    """`scores` has one value for each of `chosen`."""
    mentions = document.mentions
    found = zip(pairs[0][chosen].tolist(), pairs[1][chosen].tolist(), scores.tolist(), strict=True)
    document.links += [Link(mentions[j], mentions[i], source, score) for i, j, score in found]
