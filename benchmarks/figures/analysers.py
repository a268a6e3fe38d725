"""The scores of the bundled analysers, and of the Basque treebank's converter."""

import runpy
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coreframe.analysis.training import score_analysis, score_segmentation

_PACKS = Path(__file__).parents[2] / "langpacks"
_ANALYSERS = """\
The bundled analysers on dev splits labelled by people: UD Basque-BDT (Aranzabe et al.) and EIEC as
BasqueGLUE splits it; UD Croatian-SET (Agić, Ljubešić et al.) and its Universal NER labels. Tokens
and sentences are F1 from the treebank's text, with sentences and headlines run together on one
line. The other columns start from the treebank's tokens and sentences. Features count when all of a
word's are right, attachment scores include punctuation and ignore relation subtypes, and entities
are F1 by exact span and label over PER, ORG, LOC and MISC.
"""
_CONVERTER = """\
Percentage of words on which the UD v1 dev split of UD Basque-BDT agrees with its official v2
release. The conversion rules were written with these two files at hand.
"""


def _script(code: str, name: str) -> dict[str, Any]:
    folder = _PACKS / code / "build"
    sys.path.append(str(folder))
    return runpy.run_path(str(folder / name))


def _table(caption: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    columns = list(next(iter(rows.values())))
    lines = ["| | " + " | ".join(columns) + " |", "|---|" + "--:|" * len(columns)]
    for name, scores in rows.items():
        lines.append(f"| {name} | " + " | ".join(f"{x:.1f}" for x in scores.values()) + " |")
    return "\n".join([caption, *lines])


def tables(data: Path) -> dict[str, str]:
    rows = {}
    for code, language in ("eu", "Basque"), ("hr", "Croatian"):
        script = _script(code, "train_analyser.py")
        analyser = script["Analyser"]()
        rows[language] = score_segmentation(analyser, data / script["DEV_TREEBANK"])
        rows[language] |= score_analysis(analyser, script["load_dev"](data))
    return {
        "analysers": _table(_ANALYSERS, rows),
        "converter": _table(_CONVERTER, _script("eu", "convert_ud1.py")["score"](data)),
    }
