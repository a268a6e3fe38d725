"""Weighted graphs whose nodes can be merged."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Set

from coreframe.groups import Groups

Edge = tuple[int, int, float]
Graph = dict[int, dict[int, float]]


def graph_of(edges: Iterable[Edge]) -> Graph:
    """Parallel edges add up."""
    graph: Graph = {}
    for u, v, weight in edges:
        around = graph.setdefault(u, {})
        around[v] = graph.setdefault(v, {})[u] = around.get(v, 0.0) + weight
    return graph


def edges_of(graph: Graph) -> list[Edge]:
    return [(u, v, weight) for u, around in graph.items() for v, weight in around.items() if u < v]


def positive_components(graph: Graph) -> Iterator[Graph]:
    """Yield the parts that positive edges hold together. No optimum needs to join two of them."""
    seen: set[int] = set()
    for start in graph:
        if start in seen:
            continue
        nodes = [start]
        seen.add(start)
        for node in nodes:
            reached = [v for v, weight in graph[node].items() if weight > 0 and v not in seen]
            seen.update(reached)
            nodes += reached
        if len(nodes) > 1:
            inside = set(nodes)
            yield {u: {v: w for v, w in graph[u].items() if v in inside} for u in nodes}


def merge(graph: Graph, u: int, v: int) -> tuple[int, int, dict[int, float]]:
    """Make one node of two. Return the one kept, the one gone, and the edges that moved."""
    kept, gone = (u, v) if len(graph[u]) >= len(graph[v]) else (v, u)
    moved = graph.pop(gone)
    del moved[kept], graph[kept][gone]
    for other, weight in moved.items():
        del graph[other][gone]
        graph[kept][other] = graph[other][kept] = graph[kept].get(other, 0.0) + weight
    return kept, gone, moved


def greedy_groups(original: Graph, exclusive: Set[int] = frozenset()) -> Groups[int]:
    """Keep merging the two clusters that gain most, unless both hold an `exclusive` node."""
    graph = {node: dict(around) for node, around in original.items()}
    marked = {node for node in graph if node in exclusive}
    heap = [(-weight, u, v) for u, v, weight in edges_of(graph) if weight > 0]
    heapq.heapify(heap)
    groups = Groups[int]()
    while heap:
        loss, u, v = heapq.heappop(heap)
        if graph.get(u, {}).get(v) != -loss or (u in marked and v in marked):
            continue
        kept, gone, moved = merge(graph, u, v)
        groups.join(kept, gone)
        if gone in marked:
            marked.add(kept)
        for other in moved:
            if graph[kept][other] > 0:
                heapq.heappush(heap, (-graph[kept][other], kept, other))
    return groups
