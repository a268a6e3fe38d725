"""Merges that some optimum is sure to make, so that the solver sees a smaller problem."""

from coreframe.groups import Groups
from coreframe.pairs.ilp.graph import Graph, merge

# A hub's edges are not read again for each of its neighbours, which would take quadratic time.
_MOST_NEIGHBOURS = 200
_PASSES = 8


def reduce(graph: Graph, groups: Groups[int]) -> None:
    """Merge nodes of the graph in place, and record the merges in `groups`."""
    for _ in range(_PASSES):
        size = len(graph)
        for node in sorted(graph, key=lambda node: len(graph[node])):
            if graph.get(node):
                partner = max(graph[node], key=graph[node].__getitem__)
                if _belong_together(graph, node, partner):
                    groups.join(*merge(graph, node, partner)[:2])
        if len(graph) == size:
            return


def _belong_together(graph: Graph, u: int, v: int) -> bool:
    """Each test shows that a solution which parts u and v can be changed without loss."""
    around_u, around_v = graph[u], graph[v]
    weight = around_u[v]
    if weight <= 0:
        return False
    # Move u into the cluster of v.
    if 2 * weight >= sum(map(abs, around_u.values())):
        return True
    if len(around_v) > _MOST_NEIGHBOURS:
        return False
    # Make the two a cluster of their own.
    if 3 * weight >= sum(w for around in (around_u, around_v) for w in around.values() if w > 0):
        return True
    # Move either to the other: the gains of the two moves cannot both be negative.
    others = (around_u.keys() | around_v.keys()) - {u, v}
    return 2 * weight >= sum(abs(around_u.get(x, 0.0) - around_v.get(x, 0.0)) for x in others)
