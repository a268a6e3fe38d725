import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from marked import marked, words_of

import coreframe

pytestmark = pytest.mark.usefixtures("toy")

TEXT = "Ana saw Ivo. Ana left."
RUN = ("run", "--lang", "toy")


def put(name, text=TEXT):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())


def test_without_an_output_the_chains_are_printed(cli):
    put("a.txt")
    assert cli(*RUN, "a.txt") == (
        0,
        "a: 1 chain\n\n1. Ana\n   sentence 1   Ana\n   sentence 2   Ana  same_word 0.80\n",
        "",
    )


def test_the_terminal_is_sent_no_control_characters(cli):
    coreframe.write(marked("[1 a\x1b[2Jb] [1 c]".replace("[2J", "c"), "x\x07"), "a.jsonl")
    shown = cli("convert", "a.jsonl").out
    assert "a\\x1bcb" in shown and "x\\x07" in shown


def test_standard_input_to_json_lines():
    command = [sys.executable, "-m", "coreframe", *RUN, "-", "--to", "jsonl"]
    output = subprocess.run(command, input="😀 Ana Ana".encode(), capture_output=True).stdout
    first = {"begin": 2, "end": 5, "text": "Ana", "antecedent": None, "source": None, "score": None}
    second = first | {"begin": 6, "end": 9, "antecedent": 0, "source": "same_word", "score": 0.8}
    chains = [{"name": "Ana", "mentions": [first, second]}]
    assert json.loads(output) == {"id": "stdin", "text": "😀 Ana Ana", "chains": chains}


def test_a_folder_keeps_its_paths_and_gets_type_systems(cli):
    for name in ("in/a.txt", "in/sub/B.TXT", "in/v1.2.txt", "in/photo.png", "in/.hidden.txt"):
        put(name)
    Path("in/c.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    result = cli(*RUN, "in", "-o", "in/out/")
    assert result.status == 0
    assert "photo.png" in result.err and "4 documents" in result.err
    written = ["TypeSystem.xml", "a.xmi", "c.xmi", "sub/B.xmi", "sub/TypeSystem.xml", "v1.2.xmi"]
    assert files("in/out") == written
    assert [words_of(document) for document in coreframe.read("in/out")] == [[["Ana", "Ana"]]] * 4
    assert cli(*RUN, "in", "-o", "in/out/", "--force").status == 0
    assert files("in/out") == written


def test_many_inputs_go_into_one_file_that_can_hold_them(cli):
    put("a.txt"), put("b.txt")
    assert cli(*RUN, "a.txt", "b.txt", "-o", "new/all.conllu").status == 0
    documents = list(coreframe.read("new/all.conllu"))
    assert [(document.id, document.chains[0].id) for document in documents] == [
        ("a", "d1e1"),
        ("b", "d2e1"),
    ]
    for call in (("a.txt", "b.txt"), ("new/all.conllu",)):
        result = cli(*RUN, *call, "-o", "one.xmi")
        assert result.status == 2 and "-o DIR/" in result.err
        assert not Path("one.xmi").exists()


def test_document_ids_cannot_leave_the_output_folder(cli):
    ids = ["../../up", "/etc/x", "..", "a\\b", "é" * 300, "plain"]
    coreframe.write([marked(TEXT, id) for id in ids], "docs.jsonl")
    assert cli(*RUN, "docs.jsonl", "-o", "deep/out/").status == 0
    written = [name for name in files(".") if name.endswith(".xmi")]
    assert len(written) == len(ids) and "deep/out/docs/plain.xmi" in written
    assert {str(Path(name).parent) for name in written} == {"deep/out/docs"}


def test_two_documents_with_one_id_do_not_overwrite_each_other(cli):
    coreframe.write([marked("Ana Ana", "same"), marked("Ivo Ivo", "same")], "docs.jsonl")
    result = cli(*RUN, "docs.jsonl", "-o", "out/", "--force")
    assert result.status == 1 and "would both be written" in result.err
    assert next(coreframe.read("out/docs/same.xmi")).text == "Ana Ana"


def test_an_existing_output_needs_force(cli):
    put("a.txt"), put("b.txt"), put("out/b.xmi", "mine")
    result = cli(*RUN, "a.txt", "b.txt", "-o", "out/")
    assert result.status == 2 and "--force" in result.err
    assert files("out") == ["b.xmi"] and Path("out/b.xmi").read_text() == "mine"


@pytest.mark.parametrize("output", ["a.conllu", "link.conllu", "./"])
def test_an_input_is_never_replaced(cli, output):
    coreframe.write(marked(TEXT), "a.conllu")
    Path("link.conllu").symlink_to("a.conllu")
    before = Path("a.conllu").read_bytes()
    result = cli(*RUN, "a.conllu", "-o", output, "--to", "conllu", "--force")
    assert result.status == 2 and "never replaced" in result.err
    assert Path("a.conllu").read_bytes() == before


def test_two_inputs_with_one_name_are_refused(cli):
    put("x/a.txt"), put("y/a.txt")
    result = cli(*RUN, "x/a.txt", "y/a.txt", "-o", "out/")
    assert result.status == 2 and "x/a.txt and y/a.txt" in result.err
    assert not Path("out").exists()


def test_a_conflicting_type_system_is_left_alone(cli):
    put("a.txt"), put("b.txt")
    cli(*RUN, "a.txt", "-o", "out/")
    descriptor = Path("out/TypeSystem.xml")
    theirs = descriptor.read_text().replace("uima.cas.String", "uima.cas.Integer")
    descriptor.write_text(theirs)
    result = cli(*RUN, "b.txt", "-o", "out/")
    assert result.status == 1 and "TypeSystem.xml" in result.err
    assert descriptor.read_text() == theirs and not Path("out/b.xmi").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.txt"], "gone.txt does not exist"),
        (["a.txt", "-o", "out"], "end it in / for a folder"),
        (["a.txt", "-o", "a.txt/"], "is a file, not a folder"),
        (["a.txt", "--jobs", "0"], "whole number above 0"),
        (["a.txt", "--min-score", "90"], "not between 0 and 1"),
        (["a.txt", "--encoding", "klingon"], "unknown encoding"),
        (["a.txt", "--typesystem", "gone.xml"], "gone.xml is not a file"),
    ],
)
def test_a_wrong_call_exits_with_2(cli, arguments, message):
    put("a.txt")
    result = cli(*RUN, *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_convert_says_what_the_target_cannot_hold(cli):
    document = marked("[1 Ana] saw [1 her]")
    document.chains[0].mentions[0].label = "nam"
    coreframe.write(document, "a.xmi")
    result = cli("convert", "a.xmi", "-o", "a.conll")
    assert result.status == 0
    assert "conll2012 cannot hold" in result.err and "labels on mentions" in result.err
    assert words_of(next(coreframe.read("a.conll"))) == [["Ana", "her"]]
