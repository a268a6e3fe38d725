"""The Croatian pipelines on dev, and the paper's Table 2 on two corpora."""

from collections.abc import Iterable
from pathlib import Path

from coreframe_hr.table import SCORING, table
from coreframe_hr.zeros import add_labelled_zeros

import coreframe
from coreframe.evaluation import Evaluation, Scoring, evaluate, link_table, respond

END_TO_END = Scoring(key_singletons=False, response_singletons=False, zeros="drop")
ZEROS = Scoring(key_singletons=False, response_singletons=False, zeros="apart")
DEV = "the Croatian dev split (29 documents of UD Croatian-SET, model-labelled)"
THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
CAPTIONS = {
    "croatian": f"""\
F1 of the shipped pipelines on {DEV}, with the
bundled analyser and exact spans. The key's singletons and dropped subjects are left out. Given
mentions are all scored, linked or not. The command for one row is
`coreframe evaluate --lang hr dev.conllu --pipeline NAME --drop-singletons key --zeros drop`, with
`--raw` or `--existing mentions` for the other starts.""",
    "croatian-min-score": f"""\
`default` from tokens on {DEV}. A link is
right if both spans are in one entity of the key. Recall is MUC's. The command is
`coreframe evaluate --lang hr dev.conllu --no-singletons --zeros drop --thresholds`.""",
    "croatian-zeros": f"""\
The pipeline `zeros` from tokens on {DEV}. A
dropped subject is *found* if the key has one on the same verb, and *resolved* if the key also
agrees with the mention before it in its chain. [Croatian](croatian.md#dropped-subjects) has the
commands.""",
    "croatian-table-2": f"""\
`python -m coreframe_hr.table train.conllu dev.conllu`: trained on the Croatian train split and
scored on {DEV}. Mentions are given, and both
splits get the bundled analyser. The last two columns are from the paper's own corpus, Vjesnik,
labelled by people.""",
    "slovene-table-2": """\
The same command on SentiCoref 1.0 (Slovene, labelled by people: Žitnik), with 585 documents for
training and 126 for scoring. It uses the corpus's automatic morphology, and the pack's Croatian
stemmer and pronoun list unchanged.""",
}


def _markdown(header: str, rows: Iterable[tuple[str, Iterable[float]]]) -> str:
    """Labels stand to the left, and shares follow as percentages."""
    lines = [f"| {label} | {' | '.join(f'{100 * v:.1f}' for v in row)} |" for label, row in rows]
    return "\n".join([f"| {header} |", "|---" + "|--:" * header.count("|") + "|", *lines])


def _shipped(keys: list[coreframe.Document]) -> dict[str, Evaluation]:
    evaluations = {}
    for name in ("paper", "default"):
        run = coreframe.load("hr", name)
        given = respond(run, keys, "mentions", SCORING)
        evaluations[f"`{name}`, mentions given"] = evaluate(keys, given, SCORING)
        evaluations[f"`{name}`, from tokens"] = evaluate(keys, respond(run, keys), END_TO_END)
        raw = respond(run, keys, "text")
        evaluations[f"`{name}`, from raw text"] = evaluate(keys, raw, END_TO_END)
    return evaluations


def _zeros(keys: list[coreframe.Document]) -> str:
    for key in keys:
        add_labelled_zeros(key)
    evaluation = evaluate(keys, respond(coreframe.load("hr", "zeros"), keys), ZEROS)
    scores = {"Found": evaluation["zero_mentions"], "Resolved": evaluation["zero_links"]}
    rows = ((name, (s.precision, s.recall, s.f1)) for name, s in scores.items())
    return _markdown("Dropped subjects | Precision | Recall | F1", rows)


def tables(data: Path) -> dict[str, str]:
    def read(name: str) -> list[coreframe.Document]:
        return list(coreframe.read(data / name))

    dev = "hr/coref/dev.conllu"
    shipped = _shipped(read(dev))
    metrics = ("mentions", "muc", "bcub", "ceafe", "conll")
    thresholds = link_table(shipped["`default`, from tokens"], THRESHOLDS)
    made = {
        "croatian": _markdown(
            "Pipeline | Mentions | MUC | B³ | CEAFe | CoNLL",
            ((name, [scores[m].f1 for m in metrics]) for name, scores in shipped.items()),
        ),
        "croatian-min-score": _markdown(
            "`--min-score` | Link precision | Link recall | CoNLL F1",
            ((f"{t.min_score:g}", (t.precision, t.recall, t.conll)) for t in thresholds),
        ),
        "croatian-zeros": _zeros(read(dev)),
        "croatian-table-2": table(read("hr/coref/train.conllu"), read(dev)),
        "slovene-table-2": table(
            read("sl/senticoref-train.conllu.gz"), read("sl/senticoref-dev.conllu.gz")
        ),
    }
    return {id: f"{CAPTIONS[id]}\n\n{body}" for id, body in made.items()}
