"""Apache UIMA itself reads what we write."""

import shutil
import subprocess
from pathlib import Path

import pytest
from cas_support import AWKWARD, AWKWARD_TYPES, parse
from marked import conllu

import coreframe

JAR = Path("/usr/share/java/uimaj-core.jar")


@pytest.mark.skipif(
    not (JAR.exists() and shutil.which("javac")),
    reason="needs Debian's libuima-core-java and default-jdk-headless",
)
def test_uima_finds_the_input_unchanged_and_our_chains_on_the_right_words(toy, tmp_path):
    resolve = coreframe.load("toy")
    before = tmp_path / "in/awkward.xmi"
    coreframe.write_atomically(before, AWKWARD)
    before.with_name("TypeSystem.xml").write_bytes(AWKWARD_TYPES)
    rows = conllu("Ana ana PROPN N Case=Nom 0 root 0:root A=b / Ana _ PROPN _ _ 1 flat")
    documents = {
        "awkward": next(coreframe.read(before)),
        "raw": "😀\f Ana saw 😀 Ana .",
        "parsed": parse("# note\n" + rows, "conllu"),
    }
    written = [tmp_path / f"out/{name}.xmi" for name in documents]
    for path, document in zip(written, documents.values(), strict=True):
        coreframe.write(resolve(document), path)
    program = Path(__file__).with_name("DumpXmi.java")
    subprocess.run(["java", "-cp", JAR, program, before, *written], check=True, timeout=300)

    def dump(path):
        return set(Path(f"{path}.dump").read_bytes().decode().split("\0"))

    assert len(dump(before)) > 7
    assert dump(before) < dump(written[0])
    for path in written:
        (chain,) = (line for line in dump(path) if " CoreferenceChain[" in line)
        assert chain.count("CoreferenceLink<Ana>") == 2
