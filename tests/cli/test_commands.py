import subprocess
import sys
from pathlib import Path

import pytest

from coreframe.cli import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    result = cli(command, "--help")
    assert result.status == 0
    assert f"usage: coreframe {command}" in result.out


def test_packs_lists_languages_with_their_pipelines(cli, toy):
    result = cli("packs")
    assert (result.status, result.err) == (0, "")
    assert "toy  Toy  (coreframe-toy)" in result.out
    assert "default  Links capitalised words" in result.out
    assert "eu  Basque" in result.out and "hr  Croatian" in result.out


def test_listing_packs_imports_no_heavy_library():
    code = "import sys; from coreframe.cli import main; main(['packs']); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "coreframe_eu" in output.split()
    assert {"numpy", "cassis", "onnxruntime", "sklearn", "bs4"}.isdisjoint(output.split())


def test_lexicon_calls_the_packs_builder_and_guards_the_output(cli, toy):
    Path("a.txt").write_text("b a b")
    assert "words: The distinct words" in cli("lexicon", "--lang", "toy").out
    call = ("lexicon", "--lang", "toy", "words", "a.txt", "-o")
    assert cli(*call, "words.txt").status == 0
    assert Path("words.txt").read_text() == "a b"
    assert "--force" in cli(*call, "words.txt").err
    assert "is an input" in cli(*call, "a.txt", "--force").err
