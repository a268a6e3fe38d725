"""The scores of the pack that `coreframe new-pack` writes, before any editing."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import coreframe
from coreframe.authoring.scaffold import write_pack
from coreframe.evaluation import Scoring, evaluate, respond

CORPORA = {
    "AnCora, Spanish": "es_ancora",
    "RuCor, Russian": "ru_rucor",
    "LitBank, English": "en_litbank",
}
HEADS = Scoring(match="head", key_singletons=False, response_singletons=False, zeros="drop")
EXACT = Scoring(key_singletons=False, response_singletons=False, zeros="drop")
CAPTION = """\
F1 of the untouched `coreframe new-pack` output, with empty word lists, on CorefUD dev files
labelled by people (each corpus's authors), from each file's own trees. Singletons and zero mentions
are left out, and mentions match by head unless stated. The command for one row is
`coreframe evaluate --lang CODE FILE --match head --no-singletons --zeros drop`."""


def _row(pipeline: coreframe.Pipeline, title: str, path: Path) -> str:
    keys = list(coreframe.read(path))
    responses = respond(pipeline, keys)
    by_head = evaluate(keys, responses, HEADS)
    values = [by_head[metric].f1 for metric in ("mentions", "muc", "bcub", "ceafe", "conll")]
    values.append(evaluate(keys, responses, EXACT).conll)
    return f"| {title} | {len(keys)} | {' | '.join(f'{100 * value:.1f}' for value in values)} |"


def _install(folder: Path) -> None:
    """Make a new pack visible to this process alone. It is the same for every language."""
    write_pack("und", folder)
    record = folder / "coreframe_und-0.dist-info"
    record.mkdir()
    (record / "entry_points.txt").write_text("[coreframe.langpacks]\nund = coreframe_und:pack\n")
    sys.path.append(str(folder))


def tables(data: Path) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        _install(Path(folder))
        pipeline = coreframe.load("und")
        rows = [
            _row(pipeline, title, data / "corefud" / f"{name}-dev.conllu.gz")
            for title, name in CORPORA.items()
        ]
    header = "| Corpus | Documents | Mentions | MUC | B³ | CEAFe | CoNLL | CoNLL, exact match |"
    return {"scaffold": "\n".join([CAPTION, "", header, "|---" + "|--:" * 7 + "|", *rows])}
