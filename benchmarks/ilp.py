"""Time the ILP against its literal formulation: python benchmarks/ilp.py DATA

Both get the `paper` SVM's weights for every pair of the given mentions, and both use HiGHS.
"""

import argparse
import math
import random
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import coreframe
from coreframe.existing import Existing
from coreframe.pairs import MentionPairResolver, cluster
from coreframe.pairs.ilp import literal_optimum

Weights = dict[tuple[int, int], float]


def problems(data: Path) -> Iterator[tuple[str, int, Weights]]:
    pipeline = coreframe.load("hr", "paper")
    *upstream, resolver = pipeline.annotators
    assert isinstance(resolver, MentionPairResolver)
    for key in coreframe.read(data / "hr" / "coref" / "dev.conllu"):
        if 60 <= (size := sum(map(len, key.chains))) <= 100:
            document = key.unlabelled(keep_mentions=True)
            pipeline.analyse([document])
            pipeline.with_annotators(upstream).annotate([document], Existing.MENTIONS)
            yield key.id, size, resolver.all_weights(document)


def reduced_optimum(weights: Weights) -> tuple[float, int]:
    result = cluster([(*pair, weight) for pair, weight in weights.items()])
    find = result.groups.find
    return sum(w for (i, j), w in weights.items() if find(i) == find(j)), result.unproven


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/development.md")
    args = parser.parse_args()
    # Leave the solver's import out of the timings.
    rng = random.Random(0)
    reduced_optimum({(i, j): rng.uniform(-1, 1) for j in range(12) for i in range(j)})
    print("| Document | Mentions | Literal, s | Ours, s | Ratio | Same optimum, proven |")
    print("|---|--:|--:|--:|--:|---|")
    literal_total = total = 0.0
    for name, size, weights in problems(args.data):
        start = process_time()
        value, unproven = reduced_optimum(weights)
        middle = process_time()
        same = math.isclose(value, literal_optimum(weights), abs_tol=1e-5) and not unproven
        ours, literal = middle - start, process_time() - middle
        literal_total, total = literal_total + literal, total + ours
        cells = f"{literal:.1f} | {ours:.3f} | {literal / ours:.0f} | {'yes' if same else 'no'}"
        print(f"| {name} | {size} | {cells} |", flush=True)
    print(f"| All | | {literal_total:.1f} | {total:.3f} | {literal_total / total:.0f} | |")


if __name__ == "__main__":
    main()
