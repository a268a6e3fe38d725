"""The one-to-one alignment of entities behind CEAF."""

from collections import defaultdict
from collections.abc import Mapping

Weights = Mapping[tuple[int, int], float]

# The solver can cycle on rounding errors, so it gets whole numbers.
_RESOLUTION = 2**30


def best_assignment(weights: Weights) -> float:
    """Return the greatest total of positive weights with no row or column used twice."""
    total = 0.0
    while weights:
        settled, rest = _take_dominant(weights)
        total += settled
        if len(rest) > 0.9 * len(weights):
            return total + _solve(rest)
        weights = rest
    return total


def _take_dominant(weights: Weights) -> tuple[float, Weights]:
    """Take each cell that outweighs the best rivals of its row and its column together.

    Some optimum has such a cell, and in real output nearly every entity has one.
    """
    rows: dict[int, list[float]] = defaultdict(lambda: [0.0])
    columns: dict[int, list[float]] = defaultdict(lambda: [0.0])
    for (row, column), weight in weights.items():
        rows[row].append(weight)
        columns[column].append(weight)
    for line in (*rows.values(), *columns.values()):
        line.sort()

    def rival(line: list[float], weight: float) -> float:
        return line[-2] if weight == line[-1] else line[-1]

    total = 0.0
    for (row, column), weight in weights.items():
        free = row in rows and column in columns
        if free and weight >= rival(rows[row], weight) + rival(columns[column], weight):
            total += weight
            del rows[row], columns[column]
    return total, {(r, c): w for (r, c), w in weights.items() if r in rows and c in columns}


def _solve(weights: Weights) -> float:
    import numpy as np
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    row_ids, rows = np.unique([row for row, _ in weights], return_inverse=True)
    column_ids, columns = np.unique([column for _, column in weights], return_inverse=True)
    gains = np.round(np.array(list(weights.values())) * _RESOLUTION)
    # The solver matches every row, so each gets a spare column that stands for no match.
    spare = np.arange(len(row_ids))
    costs = gains.max() + 1 - np.concatenate([gains, np.zeros(len(spare))])
    cells = np.concatenate([rows, spare]), np.concatenate([columns, len(column_ids) + spare])
    chosen = min_weight_full_bipartite_matching(csr_matrix((costs, cells)))
    return sum(
        weights[row_ids[row], column_ids[column]]
        for row, column in zip(*chosen, strict=True)
        if column < len(column_ids)
    )
