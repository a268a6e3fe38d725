import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coreframe import Document
from coreframe.adapters.segmentation import Unit, passages_of, set_segments
from coreframe.document import is_blank


@pytest.mark.parametrize("command", [["run", "a.txt"], ["download"]])
@pytest.mark.parametrize("name", ["stanza", "classla"])
def test_a_missing_extra_gives_the_command_that_installs_it(
    cli, monkeypatch, tmp_path, name, command
):
    monkeypatch.setitem(sys.modules, name, None)
    (tmp_path / "a.txt").write_text("Ana")
    result = cli(*command, "--lang", "hr", "--analyser", name)
    assert result.status == 2
    assert f"-m pip install 'coreframe-uima[{name}]'" in result.err


def test_download_knows_each_packs_analysers(cli):
    assert "nothing to download" in cli("download", "--lang", "eu", "--analyser", "bundled").err
    refused = cli("download", "--lang", "eu", "--analyser", "classla")
    assert (refused.status, "choose from: bundled, stanza" in refused.err) == (2, True)


@given(
    st.text("aZz.“ \n\r\t\x00\u0301\u030c\u00ad\u00a0\u200b\u200d😀"),
    st.sampled_from([r"\S", r"\S+"]),
)
def test_any_tokeniser_maps_back_to_tokens_that_cover_the_text(text, pattern):
    document = Document(text)
    passages = passages_of(document)
    units = [[Unit(*word.span()) for word in re.finditer(pattern, p.text)] for p in passages]
    set_segments(document, [(p, [found]) for p, found in zip(passages, units, strict=True)])
    covered = [offset for token in document.tokens for offset in range(token.begin, token.end)]
    assert covered == sorted(set(covered))
    assert {n for n, character in enumerate(text) if not is_blank(character)} <= set(covered)
    assert not any(is_blank(t.text[0]) or is_blank(t.text[-1]) for t in document.tokens)
