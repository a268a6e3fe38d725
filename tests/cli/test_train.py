import shutil
from pathlib import Path

import pytest
from marked import marked, words_of

import coreframe

pytestmark = pytest.mark.usefixtures("toy")


@pytest.mark.parametrize("corpus", ["corpus.jsonl", "corpus.conllu", "corpus.xmi"])
def test_a_trained_folder_is_a_pipeline_and_can_be_moved(cli, corpus):
    coreframe.write(marked("Then [1 Ana] left. Then [1 Ana] came."), corpus)
    assert cli("train", "--lang", "toy", corpus, "-o", "model").status == 0
    assert sorted(path.name for path in Path("model").iterdir()) == ["ignored.txt", "pipeline.toml"]
    shutil.move("model", "moved")
    assert words_of(coreframe.load("toy", "moved")("Then Ivo. Then Ivo.")) == [["Ivo", "Ivo"]]


def test_training_replaces_a_model_only_with_force(cli):
    coreframe.write(marked("Then [1 Ana] and [1 Ana]"), "corpus.jsonl")
    call = ("train", "--lang", "toy", "corpus.jsonl", "-o", "model")
    cli(*call)
    Path("model/ignored.txt").write_text("mine")
    assert cli(*call).status == 2
    assert Path("model/ignored.txt").read_text() == "mine"
    assert cli(*call, "--force").status == 0
    assert Path("model/ignored.txt").read_text() == "then"


def test_a_corpus_without_chains_is_refused(cli):
    Path("a.txt").write_text("Ana and Ana")
    result = cli("train", "--lang", "toy", "a.txt", "-o", "model")
    assert result.status == 1
    assert "no chain of two mentions" in result.err
    assert not Path("model").exists()
