"""Splits the problem, reduces each part, and solves what is left."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from itertools import combinations

from coreframe.groups import Groups
from coreframe.pairs.ilp.graph import Edge, Graph, graph_of, greedy_groups, positive_components
from coreframe.pairs.ilp.reduction import reduce

WORK_LIMIT = 100_000
_MOST_EXCLUSIVE = 100  # Beyond this, writing out their pairs would take quadratic time.


@dataclass(frozen=True)
class Clustering:
    groups: Groups[int]
    """`groups.find(node)` names the cluster of a node."""
    unproven: int
    """How many components exhausted the work limit, and have the best solution found."""


def cluster(
    edges: Iterable[Edge],
    *,
    apart: Iterable[tuple[int, int]] = (),
    exclusive: Set[int] = frozenset(),
    work_limit: int = WORK_LIMIT,
) -> Clustering:
    """Maximise the total weight of the edges (node, node, weight) within clusters.

    No cluster holds a pair from `apart`, nor two `exclusive` nodes, whatever the work limit.
    """
    graph = graph_of(edges)
    forbidden = graph_of((u, v, 1.0) for u, v in apart)
    groups = Groups[int]()
    unproven = 0
    for component in positive_components(graph):
        pairs = [(u, v) for u in component for v in forbidden.get(u, ()) if v in component]
        rivals = [node for node in component if node in exclusive]
        if len(rivals) > _MOST_EXCLUSIVE:
            _forbid(component, pairs)
            greedy = greedy_groups(component, exclusive)
            for node in component:
                groups.join(greedy.find(node), node)
            unproven += 1
        else:
            _forbid(component, [*pairs, *combinations(rivals, 2)])
            unproven += _solve(component, groups, work_limit)
    return Clustering(groups, unproven)


def _forbid(graph: Graph, pairs: list[tuple[int, int]]) -> None:
    """Make joining a pair cost more than all the positive edges can earn."""
    if pairs:
        penalty = -1 - sum(w for around in graph.values() for w in around.values() if w > 0)
        for u, v in pairs:
            graph[u][v] = graph[v][u] = penalty


def _has_conflict(graph: Graph) -> bool:
    return any(min(around.values()) < 0 for around in graph.values())


def _solve(component: Graph, groups: Groups[int], work_limit: int) -> int:
    """Record the component's clusters in `groups`. Return the number of unproven parts."""
    if _has_conflict(component):
        reduce(component, groups)
    unproven = 0
    for part in positive_components(component):
        clusters = dict.fromkeys(part, next(iter(part)))
        if _has_conflict(part):
            from coreframe.pairs.ilp.cycles import solve  # Many texts never need the solver.

            clusters, proven = solve(part, work_limit)
            unproven += not proven
        for node, name in clusters.items():
            groups.join(name, node)
    return unproven
