"""The scores of the Basque pipelines."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from figures import _basque_checks as checks

import coreframe
from coreframe import Document, Pipeline
from coreframe.evaluation import Evaluation, ablation, evaluate, link_table, respond

PIPELINES = ("baseline", "paper", "paper-learned", "default")
METRICS = ("mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "conll")
COLUMNS = ("Mentions", "MUC", "B³", "CEAFm", "CEAFe", "BLANC", "CoNLL")
THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9)
CORPUS = """`eu/coref/dev.conllu`: 22 documents, mostly Berria news, **model-labelled**. Spans match
exactly and singletons count."""
SCORES = f"""\
F1 on {CORPUS} The command is `coreframe evaluate --lang eu --pipeline NAME FILE`, plus `--raw`
for raw text or `--existing mentions` for given mentions. For scale, Soraluze et al. (2019)
report 77.6 for mentions, and CoNLL 56.0 and 76.5 with mentions given, on their own corpus."""
SIEVES = """\
F1 as `paper-learned` gains its sieves, from tokens, on the same model-labelled corpus. The
command is `coreframe evaluate --lang eu --pipeline paper-learned FILE --ablation`."""
PRECISION = """\
What `--min-score` does to `default`, on the same model-labelled corpus. Precision is the share
of links whose ends are both exact spans of one entity, and recall is MUC's. The command is
`coreframe evaluate --lang eu FILE --thresholds`."""
PAIRS = """\
Accuracy on the 320 mention pairs of EpecKorrefBin's validation split, labelled by people
(Soraluze et al.; Urbizu et al. 2022). Half of the pairs corefer. Each passage is resolved from
raw text with its two spans given as singletons (`--existing extend`), and the answer is whether
they share a chain. No model was trained on EpecKorrefBin."""
EXAMPLES = """\
Whether `paper` gives the thirteen examples of Soraluze et al. (2019) as printed: the bracketed
spans in one chain, or apart in 6 and 8. Example 2 shows no link, so it asks only for its two
spans. The examples guided the rules, so this is no measure of accuracy."""


def _table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [" | ".join(map(str, row)) for row in (header, *rows)]
    rule = "|---" + "|--:" * (len(header) - 1) + "|"
    return "\n".join([caption, "", f"| {lines[0]} |", rule, *(f"| {row} |" for row in lines[1:])])


def _percent(*values: float) -> list[str]:
    return [f"{100 * value:.1f}" for value in values]


def _scores(evaluation: Evaluation) -> list[str]:
    return _percent(*(evaluation[metric].f1 for metric in METRICS))


def _evaluations(pipeline: Pipeline, keys: list[Document]) -> dict[str, Evaluation]:
    return {
        "raw text": evaluate(keys, respond(pipeline, keys, "text")),
        "tokens": evaluate(keys, respond(pipeline, keys, "tokens")),
        "given mentions": evaluate(keys, respond(pipeline, keys, "mentions")),
    }


def _precision(evaluations: dict[str, Evaluation]) -> str:
    starts = ("tokens", "given mentions")
    header = [f"{what}, {start}" for start in starts for what in ("Precision", "Recall", "CoNLL")]
    rows = [
        [pair[0].min_score, *_percent(*(v for t in pair for v in (t.precision, t.recall, t.conll)))]
        for pair in zip(*(link_table(evaluations[s], THRESHOLDS) for s in starts), strict=True)
    ]
    return _table(PRECISION, ["`--min-score`", *header], rows)


def _examples(pipeline: Pipeline, paper: str) -> str:
    examples = checks.examples(paper)
    found = [checks.outcomes(pipeline, number, passage) for number, passage in examples.items()]
    rows = [
        [start, *(("yes" if one[place] else "no") if place < len(one) else "" for one in found)]
        for place, start in enumerate(("raw text", "spans given"))
    ]
    right = checks.table_one(paper)
    note = f"Of the {len(right)} comparisons in its Table 1, {sum(right)} come out as printed."
    return _table(EXAMPLES, ["From", *examples], rows) + "\n\n" + note


def tables(data: Path) -> dict[str, str]:
    keys = list(coreframe.read(data / "eu/coref/dev.conllu"))
    pipelines = {name: coreframe.load("eu", name) for name in PIPELINES}
    pipelines["default"].analyse(keys)
    results = {name: _evaluations(pipeline, keys) for name, pipeline in pipelines.items()}
    scores = [
        [f"`{name}`, from {start}", *_scores(evaluation)]
        for name, evaluations in results.items()
        for start, evaluation in evaluations.items()
    ]
    steps = [
        [f"`{name}`", *_scores(e)[1:]] for name, e in ablation(pipelines["paper-learned"], keys)
    ]
    passages = list(checks.pairs(data / "eu/pairs/val.jsonl"))
    pairs = [
        [f"`{name}`", *_percent(checks.pair_accuracy(pipelines[name], passages))]
        for name in ("paper", "default")
    ]
    paper = (data.parent / "papers/basque-euskor.txt").read_text("utf-8")
    return {
        "basque": _table(SCORES, ["Pipeline", *COLUMNS], scores),
        "basque-pairs": _table(PAIRS, ["Pipeline", "Accuracy"], pairs),
        "basque-precision": _precision(results["default"]),
        "basque-sieves": _table(SIEVES, ["Sieve added", *COLUMNS[1:]], steps),
        "basque-examples": _examples(pipelines["paper"], paper),
    }
