"""The stand-off labels, training from the command line, and the table."""

import subprocess
import sys
from pathlib import Path

import pytest
from coreframe_hr.table import table
from marked import conllu, marked, words_of

import coreframe
from coreframe.cli import main

ROOT = Path(__file__).parents[3] / "langpacks" / "hr"
LABELS = "# version 1\nd\ts1\t3\te1:1-2 e2:1-1\te1:3\n"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def join(labels, treebank, output):
    return python(ROOT / "build" / "labels.py", "join", labels, treebank, "-o", output)


def stories():
    return [
        marked(
            f"[1 {a}] vodi [2 {b}]. [2 {b}] raste, a [1 ona] je [3 {c}] pohvalila. [3 {c}] šuti.", a
        )
        for a, b, c in [
            ("Ana", "Dinamo", "Ivan"),
            ("Iva", "Hajduk", "Marko"),
            ("Maja", "Split", "Luka"),
        ]
    ]


def test_the_labels_give_back_the_corpus(shared, tmp_path):
    data = shared / "data" / "hr"
    join(ROOT / "labels" / "dev.tsv", data / "treebank" / "dev.conllu", tmp_path / "dev.conllu")
    assert (tmp_path / "dev.conllu").read_bytes() == (data / "coref" / "dev.conllu").read_bytes()


def test_joined_labels_become_chains_and_empty_nodes(tmp_path):
    labels, treebank, joined, zeros = (tmp_path / f"{name}.conllu" for name in "abcd")
    labels.write_text(LABELS)
    treebank.write_text("# sent_id = s1\n" + conllu("Anin / brat / spava"))
    join(labels, treebank, joined)
    python("-m", "coreframe_hr.zeros", joined, zeros)
    assert words_of(next(coreframe.read(zeros))) == [["Anin brat", ""], ["Anin"]]


def test_another_release_of_the_treebank_is_refused(tmp_path):
    (tmp_path / "labels").write_text(LABELS)
    (tmp_path / "treebank").write_text("# sent_id = s1\n" + conllu("Anin / brat"))
    result = join(tmp_path / "labels", tmp_path / "treebank", tmp_path / "out")
    assert "has no sentence s1 of 3 words" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["paper", "zeros"])
def test_training_writes_a_pipeline_with_its_own_models(tmp_path, name):
    unlabelled = [marked("!", "mark"), marked("Kiša pada.", "rain")]
    coreframe.write([*unlabelled, *stories()], corpus := tmp_path / "corpus.jsonl")
    folder = tmp_path / "model"
    assert main(["train", "--lang", "hr", str(corpus), "-o", str(folder), "--pipeline", name]) == 0
    resolve = coreframe.load("hr", folder)
    assert {step.model.parent for step in resolve.annotators if hasattr(step, "model")} == {folder}
    assert "Ana" in [mention.text for mention in resolve("Ana vodi Dinamo.").mentions]


def test_the_table_has_the_papers_five_rows():
    rows = [line.strip("| ").split(" | ") for line in table(stories(), stories()).splitlines()[2:]]
    assert [row[0] for row in rows] == ["OVERLAP", "GENDNUM", "MP-MORPH", "MP", "MP+ILP"]
    assert rows[0][1:3] == ["100.0", "66.7"]
