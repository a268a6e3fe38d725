import io
import resource
import subprocess
import sys
import zipfile

import pytest
from cas_support import descriptor, xmi

import coreframe
from coreframe import InputError

TYPES = descriptor("my:Span")


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def export(user, text):
    return zipped({f"{user}.xmi": xmi(text, "my:Span 2 0-1"), "TypeSystem.xml": TYPES})


PROJECT = {
    "My project/exportedproject123.json": "{}",
    "My project/source/a b.txt": "source",
    "My project/annotation_ser/a b.txt/ana2.ser": "",
    "My project/annotation/a b.txt/INITIAL_CAS.zip": export("INITIAL_CAS", "initial a"),
    "My project/annotation/a b.txt/ana2481.zip": export("ana2", "ana a"),
    "My project/annotation/a b.txt/ivo.zip": export("ivo", "ivo a"),
    "My project/curation/a b.txt/webanno77export.zip": export("CURATION_USER", "curated a"),
    "My project/annotation/c.1.txt/INITIAL_CAS.zip": export("INITIAL_CAS", "initial c"),
    "My project/annotation/c.1.txt/ivo.zip": export("ivo", "ivo c"),
    "My project/annotation/d.txt/INITIAL_CAS.zip": export("INITIAL_CAS", "initial d"),
    "__MACOSX/My project/._exportedproject123.json": "",
}


@pytest.fixture
def read(tmp_path):
    def call(content, **options):
        (tmp_path / "news.zip").write_bytes(content)
        return {d.id: d.text for d in coreframe.read(tmp_path / "news.zip", **options)}

    return call


def test_a_document_export_is_named_after_its_zip(read):
    assert read(export("admin", "a")) == {"news": "a"}
    assert read(zipped({"x.zip": export("admin", "x"), "y.zip": export("admin", "y")})) == {
        "x": "x",
        "y": "y",
    }


@pytest.mark.parametrize(
    ("annotator", "expected"),
    [
        (None, {"a b": "curated a", "c.1": "ivo c", "d": "initial d"}),
        ("ivo", {"a b": "ivo a", "c.1": "ivo c"}),
        ("ana2", {"a b": "ana a"}),
        ("curation", {"a b": "curated a"}),
    ],
)
def test_a_project_export(read, annotator, expected):
    assert read(zipped(PROJECT), annotator=annotator) == expected


def test_the_annotator_is_never_guessed(read):
    with pytest.raises(InputError, match="choose with --annotator: ana2, ivo"):
        read(zipped({name: content for name, content in PROJECT.items() if "curation" not in name}))
    with pytest.raises(InputError, match=r"no work by eva; choose from: .*ana2, ivo"):
        read(zipped(PROJECT), annotator="eva")


def test_real_project_exports(shared):
    samples = shared / "inception/samples"
    with pytest.raises(InputError, match=r"export it again .* secondary format"):
        list(coreframe.read(next(samples.glob("project-zip-ser-only/*.zip"))))
    (document,) = coreframe.read(samples / "project-zip-webanno-curated/project.zip")
    assert (document.id, len(document.tokens)) == ("example_sentence", 6)


def test_names_stay_inside_the_output_folder(cli, tmp_path):
    names = ["../up.txt", "/root.txt", "C:\\dir\\..\\win.TXT", "ok/č.txt", "ok/picture.png"]
    (tmp_path / "in.zip").write_bytes(zipped(dict.fromkeys(names, "a")))
    result = cli("convert", "in.zip", "-o", "deep/out/", "--to", "jsonl")
    assert (result.status, "passed over 1 files" in result.err) == (0, True)
    written = {str(path.relative_to(tmp_path / "deep/out")) for path in tmp_path.rglob("*.jsonl")}
    assert {name.split("/")[-1].split(".")[0] for name in written} == {"up", "root", "win", "č"}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "d"})})})}),
            "nested over the limit of 3",
        ),
        (lambda: zipped({"a.txt": "a"})[:-30], "not a zip, or a damaged one"),
        (lambda: zipped({"a.png": "a"}), "holds no file"),
        (lambda: zipped({"a.txt": "a", "../a.txt": "b"}), "two entries called a.txt"),
    ],
)
def test_refusals(read, make, message):
    with pytest.raises(InputError, match=message):
        read(make())


def test_a_zip_that_expands_too_far_is_refused_within_little_memory_and_time(tmp_path):
    inner = zipped({"a.conllu": b"\n" * 2**27})
    (tmp_path / "in.zip").write_bytes(zipped({"inner.zip": inner}))

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**27, 2**27))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    command = [sys.executable, "-m", "coreframe", "convert", tmp_path / "in.zip"]
    result = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    assert result.returncode == 1 and "expands over the limit of 200 times" in result.stderr
