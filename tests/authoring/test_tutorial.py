"""Runs what the docs tell a pack's author to type, outside the checkout."""

import gzip
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", (DOCS / page).read_text("utf-8"))


def write_corpus(shared, folder, documents):
    corpus = gzip.decompress((shared / "data/corefud/es_ancora-dev.conllu.gz").read_bytes())
    parts = corpus.split(b"# newdoc")[: documents + 1]
    (folder / "corpus.conllu").write_bytes(b"# newdoc".join(parts))


def test_the_tutorial_works_as_printed(shell, shared):
    write_corpus(shared, shell.folder, 24)
    output = shell("".join(blocks("tutorial.md", "sh"))).stdout
    before = re.search(r"(?m)^relaxed_head .* (\S+)\npossessor .* (\S+)$", output)
    assert float(before[2]) > float(before[1])
    assert re.search(r"(?m)^CoNLL +\+\d", output)
    assert "pipeline trained" in output
    assert (shell.folder / "dist" / "coreframe_es-0.1.0-py3-none-any.whl").is_file()


def test_a_pack_brings_and_mixes_its_own_parts(shell, shared):
    write_corpus(shared, shell.folder, 10)
    shell("coreframe new-pack es spanish && python -m pip install -e spanish")
    for block in blocks("packs.md", "(?:python|toml|xml)"):
        if named := re.match(r"(?:#|<!--) (\S+)", block):
            (shell.folder / named[1]).write_text(block, encoding="utf-8")
    shell("".join(blocks("packs.md", "sh")))
    written = "".join(path.read_text("utf-8") for path in shell.folder.glob("out/**/*.xmi"))
    assert [s for s in (":Title ", '"exact_morphology"', '"svm_ilp"') if s not in written] == []

    # Another language's pipeline borrows that annotator, and gets its UIMA type with it.
    borrowing = (shell.folder / "mixed/pipeline.toml").read_text().replace('"es"', '"hr"')
    (shell.folder / "mixed/borrowing.toml").write_text(borrowing)
    shell("coreframe run --lang hr --pipeline mixed/borrowing.toml corpus.conllu -o other/")
    assert any(":Title " in path.read_text("utf-8") for path in shell.folder.glob("other/**/*.xmi"))
