"""The ILP as Glavaš and Šnajder (2015) write it: the yardstick for tests and benchmarks."""

from collections.abc import Iterator, Mapping
from itertools import combinations


def literal_optimum(weights: Mapping[tuple[int, int], float]) -> float:
    """Maximise the weight of the chosen pairs (i < j), with three constraints for each triple."""
    from coreframe.pairs.ilp.solver import Cycle, maximise

    number = {pair: position for position, pair in enumerate(weights)}

    def triangles() -> Iterator[Cycle]:
        for i, j, k in combinations(sorted({node for pair in weights for node in pair}), 3):
            if (i, j) in number and (j, k) in number and (i, k) in number:
                ij, jk, ik = number[i, j], number[j, k], number[i, k]
                yield from ((ik, ij, jk), (jk, ij, ik), (ij, jk, ik))

    values = maximise(list(weights.values()), triangles(), integer=True)
    assert values is not None, "HiGHS was given no limit"
    return float(values.round() @ list(weights.values()))
