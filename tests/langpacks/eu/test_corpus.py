"""The extra training corpus, built as the docs say."""

import gzip
import subprocess
import sys
from pathlib import Path

import coreframe

SCRIPT = Path(__file__).parents[3] / "langpacks/eu/build/corpus.py"


def build(data, output):
    command = [sys.executable, SCRIPT, data, "-o", output]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_labels_fall_on_whole_words_of_their_sources(shared, tmp_path):
    assert build(shared / "data", tmp_path).returncode == 0
    for name, size in {"bhtc.jsonl": 975, "nerc.conllu": 275, "written.conllu": 464}.items():
        documents = list(coreframe.read(tmp_path / name))
        assert len(documents) == size
        cut = [
            mention.text
            for document in documents
            for chain in document.chains
            for mention in chain
            if document.text[mention.end - 1 : mention.end + 1].isalpha()
            and mention.end < len(document.text)
        ]
        assert cut == []


def test_other_source_text_is_refused(tmp_path):
    (tmp_path / "eu/text").mkdir(parents=True)
    (tmp_path / "eu/text/news.txt.gz").write_bytes(gzip.compress(b"Beste testu bat.\n" * 9))
    result = build(tmp_path, tmp_path / "out")
    assert result.returncode == 1
    assert "bhtc.tsv, line 4" in result.stderr
    assert "has other text there" in result.stderr
    assert not (tmp_path / "out").exists()
