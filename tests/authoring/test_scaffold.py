import json
import runpy
import tomllib

import pytest

from coreframe.authoring.scaffold import EXAMPLE


def test_the_untouched_scaffold_installs_passes_its_tests_and_links_bare_trees(shell):
    rows = (line.split("\t") for line in EXAMPLE.read_text().splitlines())
    bare = ("\t".join([*row[:5], "_", *row[6:]] if len(row) > 1 else row) for row in rows)
    (shell.folder / "bare.conllu").write_text("\n".join(bare))
    shell("coreframe new-pack zh-hans project && python -m pip install ./project")
    shell("mv project/tests . && rm -r project")
    assert "2 passed" in shell("python -m pytest -p no:cacheprovider tests").stdout
    result = json.loads(shell("coreframe run --lang zh-hans bare.conllu --to jsonl").stdout)
    chains = [[mention["text"] for mention in chain["mentions"]] for chain in result["chains"]]
    assert ["old clocks", "the clocks"] in chains
    assert chains[0].count("Nora Lind") == 2
    raw = shell("echo text > a.txt; coreframe run --lang zh-hans a.txt", status=2)
    assert "coreframe download --lang zh-hans --analyser stanza" in raw.stderr


def test_any_name_stays_text_and_nothing_is_required_from_an_index(cli, tmp_path):
    name = 'N\'Ko """ \\ $code ߒߞߏ'
    assert cli("new-pack", "nqo", ".", "--name", name).status == 0
    assert runpy.run_path(tmp_path / "coreframe_nqo" / "__init__.py")["pack"].name == name
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text("utf-8"))["project"]
    assert (project["name"], project["dependencies"]) == ("coreframe-nqo", [])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("../x", "cannot be a language code"),
        ("ES", "cannot be a language code"),
        ("uima", "cannot be a language code"),
        ("eu", "coreframe-uima already has the language"),
        ("xx", "README.md exists"),
    ],
)
def test_a_refusal_writes_nothing(cli, tmp_path, code, message):
    (tmp_path / "README.md").write_text("mine")
    result = cli("new-pack", code, ".")
    assert (result.status, message in result.err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
