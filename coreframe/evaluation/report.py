"""An evaluation as tables, for the terminal and for the page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from coreframe.evaluation.comparison import Scoring
from coreframe.evaluation.links import LinkError, Threshold, response_links
from coreframe.evaluation.scoring import Evaluation
from coreframe.evaluation.uncertainty import Difference, Interval

TITLES = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAFm",
    "ceafe": "CEAFe",
    "blanc": "BLANC",
    "conll": "CoNLL",
    "zero_mentions": "Zeros found",
    "zero_links": "Zeros resolved",
}


@dataclass(frozen=True)
class Table:
    """The first column names the row, and the others hold numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        lines = [self.header, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        aligned = ("  ".join([n.ljust(first), *map(str.rjust, v, widths)]) for n, *v in lines)
        return "\n".join([self.title, *aligned])


def percent(share: float) -> str:
    return f"{100 * share:.2f}"


def _range(interval: Interval) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def _describe(scoring: Scoring, documents: int) -> str:
    singletons = {
        (True, True): "with singletons",
        (False, False): "without singletons",
        (False, True): "without the key's singletons",
        (True, False): "without the response's singletons",
    }[scoring.key_singletons, scoring.response_singletons]
    zeros = {"include": "", "apart": ", zeros apart", "drop": ", without zeros"}[scoring.zeros]
    return (
        f"{documents} document{'s' * (documents != 1)}, {scoring.match} match, {singletons}{zeros}"
    )


def score_table(evaluation: Evaluation, intervals: Mapping[str, Interval] | None = None) -> Table:
    return Table(
        _describe(evaluation.comparisons[0].scoring, len(evaluation.comparisons)),
        ["Metric", "Recall", "Precision", "F1", *(["95% interval"] if intervals else [])],
        [
            [TITLES[name], *map(percent, (score.recall, score.precision, score.f1))]
            + ([_range(intervals[name])] if intervals else [])
            for name, score in evaluation.scores.items()
        ],
    )


def difference_table(differences: Mapping[str, Difference], other: str) -> Table:
    return Table(
        f"F1 minus that of {other}",
        ["Metric", "Difference", "95% interval", "p"],
        [
            [TITLES[name], f"{100 * gap.f1:+.2f}", _range(gap.interval), f"{gap.p_value:.4f}"]
            for name, gap in differences.items()
        ],
    )


def threshold_table(thresholds: Iterable[Threshold]) -> Table:
    return Table(
        "Links that reach a score",
        ["--min-score", "Links", "Precision", "Recall", "CoNLL"],
        [
            [f"{t.min_score:.2f}", str(t.links), *map(percent, (t.precision, t.recall, t.conll))]
            for t in thresholds
        ],
    )


def ablation_table(steps: Sequence[tuple[str, Evaluation]]) -> Table:
    metrics = list(steps[0][1].scores)
    return Table(
        "F1 as each step is added",
        ["Step", *(TITLES[metric] for metric in metrics)],
        [[name, *(percent(scores[metric].f1) for metric in metrics)] for name, scores in steps],
    )


def error_tables(evaluation: Evaluation, errors: Sequence[LinkError]) -> list[Table]:
    """Count the errors by the anaphor's kind, by source and by cause, the largest class first."""
    made = Counter(link.source for c in evaluation.comparisons for link in response_links(c))
    wrong = Counter(error.source for error in errors if error.error == "wrong")
    by_source = Table(
        "Wrong links by source",
        ["Source", "Links", "Wrong", "Precision"],
        [
            [
                source,
                str(made[source]),
                str(wrong[source]),
                percent(1 - wrong[source] / made[source]),
            ]
            for source in sorted(made, key=lambda source: (-wrong[source], source))
        ],
    )

    def by(title: str, label: Callable[[LinkError], str]) -> Table:
        counts = Counter((label(error), error.error) for error in errors)
        return Table(
            f"Errors by {title.lower()}",
            [title, "Missed", "Wrong"],
            [
                [name, str(counts[name, "missed"]), str(counts[name, "wrong"])]
                for name, _ in Counter(map(label, errors)).most_common()
            ],
        )

    return [by("Mention kind", lambda e: e.kind), by_source, by("Cause", lambda e: e.cause)]
