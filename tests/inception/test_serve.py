import socket
import subprocess
import sys

import pytest
import requests
from cas_support import descriptor, elements, facts, xmi

import coreframe
from coreframe.inception.recommender import Recommender
from coreframe.inception.server import create_app

TEXT = "😀 Ana saw Ivo . Ana met Ivo ."
EXTRAS = "inception_internal_predicted=Boolean value value_score=Double value_score_explanation"
SPANS = ["my:Mention 2 3-6", "my:Mention 3 17-20", "my:Mention 4 25-28"]


def query(*structures, layer="Mention", ends="my:Mention", **metadata):
    types = descriptor(f"my:Mention {EXTRAS}", f"my:Back Governor={ends} Dependent={ends} {EXTRAS}")
    return {
        "typeSystem": types.decode(),
        "document": {"xmi": xmi(TEXT, *structures).decode(), "documentId": 1, "userId": "ana"},
        "metadata": {"layer": f"webanno.custom.{layer}", "feature": "value", **metadata},
    }


@pytest.fixture
def client(toy):
    return create_app(Recommender(coreframe.load("toy")), max_bytes=20_000).test_client()


def suggestions(client, body, *features):
    """Also check that the answer is the request's document plus suggestions."""
    answer = client.post("/predict", json=body).json["document"].encode()
    found = elements(answer, body["metadata"]["layer"].split(".")[-1])
    found = [node for node in found if node.get("inception_internal_predicted") == "true"]
    before, after = facts(body["document"]["xmi"].encode()), facts(answer)
    assert before <= after and len(after - before) == 2 * len(found)
    return [tuple(map(node.get, features)) for node in found]


def test_entity_ids_come_with_scores_and_reasons(client):
    found = suggestions(client, query(), "begin", "value", "value_score", "value_score_explanation")
    assert [entry[:2] for entry in found] == [
        ("3", "Ana"),
        ("11", "Ivo"),
        ("17", "Ana"),
        ("25", "Ivo"),
    ]
    assert found[2][2:] == ("0.8", "same_word: refers back to “Ana”")


def test_the_annotators_own_ids_are_continued_within_the_range(client):
    body = query("my:Mention 2 3-6 value=7", SPANS[1], range={"begin": 0, "end": 21})
    assert suggestions(client, body, "begin", "value") == [("11", "Ivo"), ("17", "7")]


@pytest.mark.parametrize("ends", ["my:Mention", "tcas:Annotation"])
def test_antecedents_join_only_existing_spans(client, ends):
    features = "Governor", "Dependent", "begin", "value", "value_score"
    body = query(*SPANS, layer="Back", ends=ends)
    assert suggestions(client, body, *features) == [("3", "2", "3", "coreference", "0.8")]
    done = query(*SPANS, "my:Back 5 3-6 Governor=3 Dependent=2", layer="Back", ends=ends)
    assert suggestions(client, done) == []
    assert suggestions(client, query(*SPANS, layer="Back", ends=ends, crossSentence=False)) == []
    assert suggestions(client, query(layer="Back", ends=ends)) == []


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ([], 400, "must be a JSON object"),
        ({"metadata": 3}, 400, "needs typeSystem"),
        (query() | {"document": {"xmi": "<"}}, 400, "not well-formed XML"),
        (query(layer="Other"), 400, "no span or relation layer webanno.custom.Other"),
        (query(feature="begin"), 400, "no string feature begin"),
        (query(anchoringMode="sentences"), 400, "token granularity"),
        (query(range={"begin": "a"}), 400, "metadata.range.begin"),
        (query(padding="a" * 20_000), 413, "over the limit of 20,000 bytes"),
    ],
)
def test_bad_requests(client, body, status, message):
    answer = client.post("/predict", json=body)
    assert answer.status_code == status and message in answer.json["error"]


def test_the_command_serves_on_loopback(toy):
    command = [sys.executable, "-m", "coreframe", "serve", "--lang", "toy", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with requests.Session() as session:
                session.trust_env = False
                answer = session.post(f"{address}/predict", json=query(), timeout=60)
                trained = session.post(f"{address}/train", json={"documents": []}, timeout=60)
        finally:
            server.terminate()
    assert len(elements(answer.json()["document"].encode(), "Mention")) == 4
    assert trained.status_code == 204


def test_a_port_in_use(toy, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--lang", "toy", "--port", taken.getsockname()[1])
    assert result.status == 2 and "choose another --host or --port" in result.err
