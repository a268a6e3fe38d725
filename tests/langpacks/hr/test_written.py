"""The extra training corpus, built as the docs say."""

import subprocess
import sys
from pathlib import Path

from marked import spans_of

import coreframe
from coreframe.labelling import read_bracketed

PACK = Path(__file__).parents[3] / "langpacks/hr"


def test_every_chain_arrives_with_its_dropped_subjects(tmp_path):
    subprocess.run(
        [sys.executable, PACK / "build/written.py", "-o", tmp_path / "w.conllu"], check=True
    )
    paths = sorted(PACK.glob("labels/written/*.txt"))
    sources = [source for path in paths for source in read_bracketed(path)]
    built = list(coreframe.read(tmp_path / "w.conllu"))
    assert len(built) == 210
    for source, document in zip(sources, built, strict=True):
        assert spans_of(document) == [
            spans for spans in spans_of(source) if len(spans) > 1 and any(a < b for a, b in spans)
        ]
