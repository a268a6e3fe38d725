"""`pull` and `push` against a stand-in that enforces the rules of INCEpTION's remote API."""

import io
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import cassis
import pytest
from cas_support import elements, parse, render, xmi
from flask import Flask, abort, request
from marked import marked, words_of
from pycaprio.core.clients import retryable_client
from werkzeug.serving import WSGIRequestHandler, make_server

import coreframe
from coreframe.inception import validate

PASSWORD = "pässword-7"
TEXT = "Ana saw Ana"
SEGMENTS = ["seg:Sentence 2 0-11", "seg:Token 3 0-3", "seg:Token 4 4-7", "seg:Token 5 8-11"]
SOURCE = xmi(TEXT, *SEGMENTS)
WORK = xmi(
    TEXT, *SEGMENTS, "coref:CoreferenceChain 6 sofa=1 first=7", "coref:CoreferenceLink 7 4-7"
)
TYPES = render(marked("a")).typesystem


def imported():
    """Take an upload as INCEpTION does: checked, and without the types that the project lacks."""
    if request.form["format"] != "xmi":
        abort(415)
    content = request.files["content"].read().decode()
    cas = cassis.load_cas_from_xmi(content, cassis.load_typesystem(TYPES.decode()))
    for structure in cas.select_all_fs():
        if structure.type.name.startswith("coreframe."):
            cas.remove(structure)
    if cas.select("CASMetadata") or any(problem.fatal for problem in validate(cas)):
        abort(500)
    return cas.to_xmi().encode()


def segmentation(content):
    spans = (node for name in ("Sentence", "Token") for node in elements(content, name))
    return parse(content).text, [(node.get("begin"), node.get("end")) for node in spans]


def stand_in(documents):
    app = Flask(__name__)
    base = "/api/aero/v1/projects"

    @app.before_request
    def authenticate():
        given = request.authorization
        if (given.username, given.password) != ("robot", PASSWORD):
            return {"messages": [{"message": f"wrong password {given.password}"}]}, 401
        return None

    @app.get(base)
    def projects():
        return {"body": [{"id": 4, "name": "news", "title": "News"}]}

    @app.route(f"{base}/4/documents", methods=["GET", "POST"])
    def listing():
        if request.method == "POST":
            if any(document.name == request.form["name"] for document in documents):
                abort(409)
            documents.append(stored(request.form["name"], source=imported()))
        body = [{"id": n, "name": d.name, "state": d.state} for n, d in enumerate(documents)]
        return {"body": body if request.method == "GET" else body[-1]}

    @app.get(f"{base}/4/documents/<int:number>/annotations")
    def annotations(number):
        states = documents[number].states
        return {"body": [{"user": u, "state": s, "timestamp": None} for u, s in states.items()]}

    @app.get(f"{base}/4/documents/<int:number>", defaults={"user": "source"})
    @app.route(f"{base}/4/documents/<int:number>/<any(curation):user>", methods=["GET", "POST"])
    @app.route(f"{base}/4/documents/<int:number>/annotations/<user>", methods=["GET", "POST"])
    def version(number, user):
        document = documents[number]
        if user == "locked" and request.method == "POST":
            return {"messages": [{"message": f"no, {PASSWORD}"}]}, 409
        if request.method == "POST":
            content = imported()
            if segmentation(content) != segmentation(document.versions["source"]):
                abort(409)
            document.versions[user], document.states[user] = content, request.form["state"]
            return {"body": {"user": user, "state": request.form["state"], "timestamp": None}}
        if request.args["format"] != "xmi" or user not in document.versions:
            abort(404)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(f"{user}.xmi", document.versions[user])
            archive.writestr("TypeSystem.xml", TYPES)
        return buffer.getvalue()

    return app


def stored(name, state="NEW", **versions):
    states = dict.fromkeys(versions.keys() - {"source", "curation"}, "COMPLETE")
    return SimpleNamespace(name=name, state=state, versions=versions, states=states)


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@pytest.fixture
def project(monkeypatch):
    documents = [stored("a.txt", source=SOURCE, ana=WORK), stored("../b.txt", source=SOURCE)]
    server = make_server("127.0.0.1", 0, stand_in(documents), request_handler=Quiet)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("INCEPTION_HOST", f"http://127.0.0.1:{server.port}/")
    monkeypatch.setenv("INCEPTION_USERNAME", "robot")
    monkeypatch.setenv("INCEPTION_PASSWORD", PASSWORD)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # pycaprio pauses before every request.
    monkeypatch.setattr(retryable_client, "time", SimpleNamespace(sleep=lambda seconds: None))
    yield documents
    server.shutdown()


def test_the_whole_loop(toy, cli, project):
    assert cli("inception", "pull", "news", "-o", "pulled").status == 0
    assert {path.name for path in Path("pulled").iterdir()} == {
        "a.xmi",
        "_._b.xmi",
        "TypeSystem.xml",
    }
    assert Path("pulled/a.xmi").read_bytes() == WORK
    assert cli("run", "--lang", "toy", "pulled", "-o", "out/").status == 0

    result = cli("inception", "push", "news", "out")
    assert (result.status, result.err.count("skipped")) == (0, 2)
    assert (len(project), project[0].versions["ana"]) == (2, WORK)

    assert cli("inception", "push", "news", "out", "--replace", "ana").status == 0
    assert [path.read_bytes() for path in Path("inception-backup").glob("*/*.xmi")] == [WORK]
    assert words_of(parse(project[0].versions["ana"])) == [["Ana", "Ana"], ["saw"]]
    assert [document.states["ana"] for document in project] == ["COMPLETE", "IN-PROGRESS"]

    assert cli("inception", "pull", "4", "-o", "corrected", "--annotator", "ana").status == 0
    assert cli("train", "--lang", "toy", "corrected", "-o", "model").status == 0
    assert words_of(coreframe.load("toy", "model")(TEXT)) == [["Ana", "Ana"]]

    (backup,) = Path("inception-backup").iterdir()
    assert cli("inception", "push", "news", backup, "--replace", "ana").status == 0
    assert words_of(parse(project[0].versions["ana"])) == [["saw"]]


def test_new_documents_are_checked_and_uploaded(cli, project):
    Path("new.xmi").write_bytes(xmi(TEXT, *SEGMENTS, "api:CASMetadata 9 0-0"))
    Path("bad.xmi").write_bytes(xmi(TEXT, *SEGMENTS, "seg:Token 9 1-2"))
    result = cli("inception", "push", "news", "bad.xmi", "new.xmi")
    assert result.status == 1 and "bad.xmi: INCEpTION would reject it: Token 1-2" in result.err
    assert [document.name for document in project[2:]] == ["new.xmi"]


def test_nothing_is_replaced_without_a_backup_or_with_other_tokens(cli, project):
    Path("a.xmi").write_bytes(SOURCE)
    Path("file").touch()
    assert cli("inception", "push", "news", "a.xmi", "--replace", "ana", "--backup", "file").status
    Path("a.xmi").write_bytes(xmi(TEXT, *SEGMENTS[:-1]))
    result = cli("inception", "push", "news", "a.xmi", "--replace", "ana")
    assert result.status == 1 and "its tokens differ from the server's" in result.err
    assert project[0].versions["ana"] == WORK


def test_curation_comes_first_and_an_annotator_is_never_guessed(cli, project):
    project[:] = [
        stored("a.txt", "CURATION-COMPLETE", source=SOURCE, ana=SOURCE, curation=WORK),
        stored("b.txt", source=SOURCE, ana=WORK, ivo=WORK),
    ]
    result = cli("inception", "pull", "News", "-o", ".")
    assert result.status == 1 and "--annotator: ana, ivo" in result.err
    assert Path("a.xmi").read_bytes() == WORK
    Path("a.xmi").write_bytes(SOURCE)
    assert "a.xmi exists" in cli("inception", "pull", "news", "-o", ".").err
    assert cli("inception", "push", "news", "a.xmi", "--replace", "curation").status == 0
    assert parse(project[0].versions["curation"]).chains == []


def test_credentials_are_never_printed(cli, project, monkeypatch):
    Path("a.xmi").write_bytes(SOURCE)
    assert (
        "HTTP 409: no, ***" in cli("inception", "push", "news", "a.xmi", "--replace", "locked").err
    )
    assert "choose from: news" in cli("inception", "pull", "other", "-o", ".").err
    for variable, value, message in [
        ("INCEPTION_PASSWORD", "secret", "refused access (HTTP 401)"),
        ("INCEPTION_HOST", "http://robot:secret@127.0.0.1", "no user name or password"),
        ("INCEPTION_USERNAME", "", "set INCEPTION_USERNAME"),
    ]:
        monkeypatch.setenv(variable, value)
        status, out, err = cli("inception", "pull", "news", "-o", ".")
        assert (status, message in err, "secret" in out + err) == (2, True, False)
