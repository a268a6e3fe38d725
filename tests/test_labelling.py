import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import words_of

from coreframe import InputError
from coreframe.labelling import from_words, read_bracketed

ARTICLES = """# version 1
# A comment.
[[Ana]1 's dog] saw " [her]1 " ( [Ivo]2 ) .
Ran^2 off .
=
[Čvor]1 , [it]1
"""


def read(tmp_path, content):
    (tmp_path / "mine.txt").write_bytes(content)
    return list(read_bracketed(tmp_path / "mine.txt"))


@pytest.mark.parametrize(
    "content", [ARTICLES.encode(), f"\n{ARTICLES}".replace("\n", " \r\n\r\n").encode("utf-8-sig")]
)
def test_brackets_become_chains(tmp_path, content):
    first, second = read(tmp_path, content)
    assert first.text == 'Ana \'s dog saw "her" (Ivo).\nRan off.\n'
    assert words_of(first) == [["Ana 's dog"], ["Ana", "her"], ["Ivo", ""]]
    assert first.chains[2].mentions[1].begin == first.text.index("Ran")
    assert (second.id, words_of(second)) == ("mine-2", [["Čvor", "it"]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[Ana]", "line 1: expected '# version 1'"),
        (b"# version 1\n\n[Ana", "line 3: a bracket stays open"),
        (b"# version 1\n[Ana]]1", "line 2: a stray mark"),
        (b"# version 1\n[ Ana ]", "line 2: a stray mark"),
        (ARTICLES.encode("cp1250"), "not UTF-8"),
    ],
)
def test_a_fault_is_placed(tmp_path, content, message):
    with pytest.raises(InputError, match=f"mine.txt.*{message}"):
        read(tmp_path, content)


@given(st.lists(st.lists(st.sampled_from(['"', "(", ")", ",", "«", "a", "ñ😀"]), min_size=1)))
def test_every_token_lies_on_its_word(sentences):
    document = from_words("d", sentences)
    spelled = [[document.text[t.begin : t.end] for t in s.tokens] for s in document.sentences]
    assert spelled == sentences
