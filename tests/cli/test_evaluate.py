import json

import pytest
from sketches import sketch

import coreframe

KEY = ["[1 Ana] met [2 Ivo] . [1 Ana] saw [2 him] in [3 Split] .", "[1 Eva] ran . [1 Eva] sat ."]
RESPONSE = ["[1 Ana] met [1 Ivo] . [1 Ana] saw him in [3 Split] .", KEY[1]]


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, texts in (("key.conllu", KEY), ("response.jsonl", RESPONSE), ("one.conllu", KEY[:1])):
        coreframe.write([sketch(text, f"d{n}") for n, text in enumerate(texts)], tmp_path / name)


@pytest.fixture
def scores(cli):
    def call(*arguments):
        result = cli("evaluate", *arguments, "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return call


def test_the_table_and_the_json_agree_across_formats(cli, scores):
    data = scores("key.conllu", "response.jsonl")
    assert data["muc"] == pytest.approx({"recall": 2 / 3, "precision": 2 / 3, "f1": 2 / 3})
    lines = cli("evaluate", "key.conllu", "response.jsonl").out.splitlines()
    assert lines[0] == "2 documents, exact match, with singletons"
    assert lines[3].split() == ["MUC", "66.67", "66.67", "66.67"]
    assert lines[-1].split()[::3] == ["CoNLL", f"{100 * data['conll']['f1']:.2f}"]


@pytest.mark.parametrize("ending", ["xmi", "conll", "conllu"])
def test_a_converted_key_scores_full_marks(cli, scores, ending):
    output = "copy/" if ending == "xmi" else f"copy.{ending}"
    assert cli("convert", "key.conllu", "-o", output).status == 0
    assert scores("key.conllu", output)["conll"]["f1"] == 1


@pytest.mark.parametrize(
    ("options", "recall", "precision"),
    [
        (["--drop-singletons", "key"], 5 / 6, 5 / 6),
        (["--drop-singletons", "response"], 5 / 7, 1),
        (["--no-singletons"], 5 / 6, 1),
    ],
)
def test_singletons(scores, options, recall, precision):
    mentions = scores("key.conllu", "response.jsonl", *options)["mentions"]
    assert (mentions["recall"], mentions["precision"]) == (recall, precision)


def test_a_key_without_zeros_is_pointed_out(cli):
    result = cli("evaluate", "key.conllu", "response.jsonl", "--zeros", "apart")
    assert "key.conllu has no zero-width mentions" in result.err


@pytest.mark.parametrize("start", [[], ["--raw"]])
def test_a_pipeline_runs_without_seeing_the_labels(scores, toy, start):
    data = scores("--lang", "toy", "key.conllu", *start)
    assert (data["mentions"]["recall"], data["muc"]["recall"]) == (4 / 7, 2 / 3)


def test_only_the_mentions_that_count_are_given(scores, toy):
    options = ["--existing", "mentions", "--drop-singletons", "key"]
    data = scores("--lang", "toy", "key.conllu", *options)
    assert (data["mentions"]["f1"], data["muc"]["recall"]) == (1, 2 / 3)


def test_every_report_at_once(cli, scores, toy, tmp_path):
    options = ["--lang", "toy", "key.conllu", "--ablation", "--thresholds", "--errors"]
    options += ["--intervals", "--against", "default"]
    data = scores(*options, "--html", "errors.html")
    assert [(row["step"], row["conll"]) for row in data["ablation"]] == [
        ("SameWord", data["conll"])
    ]
    links = {row["min_score"]: row["links"] for row in data["thresholds"]}
    assert (links[0.8], links[0.85]) == (2, 0)
    (error,) = data["errors"]
    assert (error["error"], error["anaphor"]["text"], error["document"]) == ("missed", "him", "d0")
    assert data["intervals"]["muc"] == pytest.approx([2 / 3, 1])
    assert data["against"]["conll"]["p_value"] == 1
    assert "Missed links: 1" in (tmp_path / "errors.html").read_text("utf-8")
    assert len(cli("evaluate", *options).out.split("\n\n")) == 7
    assert scores("--lang", "toy", "key.conllu", "--min-score", "0.85")["muc"]["f1"] == 0


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("key.conllu", 2, "either a response or a language"),
        ("key.conllu response.jsonl --lang toy", 2, "either a response or a language"),
        ("key.conllu response.jsonl --ablation", 2, "--ablation is for a pipeline's run"),
        ("key.conllu one.conllu", 1, "one.conllu: the key has 2 documents"),
        ("plain.txt key.conllu", 1, "plain.txt has no coreference"),
        ("one.conllu plain.txt", 1, "not the same text"),
        ("key.conllu response.jsonl --html plain.txt", 2, "use --force"),
        ("key.conllu response.jsonl --html key.conllu --force", 1, "is an input"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(cli, tmp_path, arguments, status, message):
    (tmp_path / "plain.txt").write_text("Other words.")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli("evaluate", *arguments.split())
    assert (result.status, result.out) == (status, "")
    assert message in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
