"""The ILP of one component, with only those cycle constraints that a solution violates."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, dijkstra

from coreframe.learning import Floats, Integers
from coreframe.pairs.ilp.graph import Graph, edges_of, greedy_groups
from coreframe.pairs.ilp.solver import Cycle, maximise

_TOLERANCE = 1e-6
_HOP = 1e-9  # Among equally violated cycles, the shortest gives the strongest constraint.
_TRIANGLES_PER_EDGE = 8
_BRANCH_NODES = 200
# Work is counted in constraints handed to the solver for a linear program. The rest is scaled.
_CALL_WORK = 100
_INTEGER_WORK = 10
_EDGE_VISITS_PER_WORK = 1000


def solve(graph: Graph, work_limit: int) -> tuple[dict[int, int], bool]:
    """Return each node's cluster, named by one of its nodes, and whether that is proven optimal."""
    nodes = list(graph)
    position = {node: number for number, node in enumerate(nodes)}
    program = _Program(
        {position[u]: {position[v]: w for v, w in around.items()} for u, around in graph.items()}
    )
    proven = program.improve(work_limit)
    names: dict[int, int] = {}
    labels = zip(nodes, program.best.tolist(), strict=True)
    return {node: names.setdefault(label, node) for node, label in labels}, proven


class _Program:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        edges = edges_of(graph)
        self.u, self.v, self.weights = (np.array(column) for column in zip(*edges, strict=True))
        self.number = {pair: n for n, (u, v, _) in enumerate(edges) for pair in ((u, v), (v, u))}
        greedy = greedy_groups(graph)
        self.best: Integers = np.array([greedy.find(node) for node in range(len(graph))])

    def improve(self, work: float) -> bool:
        """Tighten a relaxation until its bound meets the best clustering, or the work runs out.

        Linear programs come first: they are far cheaper, and their optimum is usually whole.
        """
        cycles: list[Cycle] = []
        x: Floats = (self.weights > 0).astype(np.float64)
        integer = False
        while True:
            self.best = max(self.best, self._closure(x), key=self._value)
            if self._value(self.best) >= x @ self.weights - _TOLERANCE:
                return True
            open_edges = np.flatnonzero((self.weights <= 0) & (x < 1 - _TOLERANCE))
            work -= len(np.unique(self.u[open_edges])) * len(x) / _EDGE_VISITS_PER_WORK
            if work < 0:
                return False
            violated = self._violated(x, open_edges)
            cycles += violated
            integer = integer or not violated
            work -= (_CALL_WORK + len(cycles)) * (_INTEGER_WORK if integer else 1)
            if work < 0 or (solution := self._relaxed_optimum(cycles, integer)) is None:
                return False
            x = solution

    def _value(self, labels: Integers) -> float:
        return float(self.weights[labels[self.u] == labels[self.v]].sum())

    def _matrix(self, chosen: Integers, values: Floats) -> csr_matrix:
        ends = self.u[chosen].astype(np.int32), self.v[chosen].astype(np.int32)
        return csr_matrix((values[chosen], ends), shape=(len(self.graph), len(self.graph)))

    def _closure(self, x: Floats) -> Integers:
        joined = self._matrix(np.flatnonzero(x > 0.5 + _TOLERANCE), x)
        labels: Integers = connected_components(joined, directed=False)[1]
        return labels

    def _violated(self, x: Floats, open_edges: Integers) -> list[Cycle]:
        """Short cycles come first: cutting them settles most of the long ones."""
        found = list(dict.fromkeys(self._triangles(x, open_edges) + self._paths(x, open_edges)))
        found.sort(key=len)
        triangles = sum(len(cycle) == 3 for cycle in found)
        return found[: max(triangles, len(self.graph))]

    def _triangles(self, x: Floats, open_edges: Integers) -> list[Cycle]:
        """Find violated triangles. Several for an edge save rounds on a dense graph."""
        values = x.tolist()
        joined = [
            {v: edge for v in self.graph[u] if values[edge := self.number[u, v]] > 0}
            for u in range(len(self.graph))
        ]
        found: list[Cycle] = []
        for edge in open_edges.tolist():
            at_u, at_v = joined[self.u[edge]], joined[self.v[edge]]
            least = 1 + values[edge] + _TOLERANCE
            sides = ((at_u[corner], at_v[corner]) for corner in sorted(at_u.keys() & at_v.keys()))
            violated = [(edge, *sorted((a, b))) for a, b in sides if values[a] + values[b] > least]
            found += violated[:_TRIANGLES_PER_EDGE]
        return found

    def _paths(self, x: Floats, open_edges: Integers) -> list[Cycle]:
        """Find each negative edge's most violated cycle, of any length."""
        lengths = self._matrix(np.flatnonzero(x > _TOLERANCE), np.maximum(1 - x, 0) + _HOP)
        sources, rows = np.unique(self.u[open_edges], return_inverse=True)
        distance, before = dijkstra(lengths, False, sources, return_predecessors=True, limit=1)
        violated = distance[rows, self.v[open_edges]] < 1 - x[open_edges] - _TOLERANCE
        found: list[Cycle] = []
        for edge, row in zip(open_edges[violated].tolist(), rows[violated].tolist(), strict=True):
            node, path = int(self.v[edge]), []
            while (previous := int(before[row, node])) >= 0:
                path.append(self.number[previous, node])
                node = previous
            found.append((edge, *sorted(path)))
        return found

    def _relaxed_optimum(self, cycles: list[Cycle], integer: bool) -> Floats | None:
        """An edge that is in no constraint follows its sign, and the solver never sees it."""
        used = sorted({edge for cycle in cycles for edge in cycle})
        column = {edge: number for number, edge in enumerate(used)}
        values = maximise(
            self.weights[used].tolist(),
            (tuple(column[edge] for edge in cycle) for cycle in cycles),
            integer=integer,
            mip_max_nodes=_BRANCH_NODES,
            presolve="on" if integer else "off",
        )
        if values is None:
            return None
        x = (self.weights > 0).astype(np.float64)
        x[used] = values.round() if integer else values
        return x
