import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coreframe.analysis import Conventions
from coreframe.analysis.sentences import MAX_SENTENCE_TOKENS, SentenceSplitter
from coreframe.analysis.tokens import Tokeniser
from coreframe.document import is_blank

CONVENTIONS = Conventions(
    abbreviations={"etc"}, titles={"dr"}, openers={"although"}, number_prefixes="%"
)
SPELLINGS = {word: word for word in ["the", "then", "we", "left", "festival", "came"]}
STORY = [
    "The council of Port Ellen met on Monday with Mary Stone and her deputy Alan Reed in the hall.",
    "They spoke of the harbour, the ferry to Oban and the school that Jane Moss wants to build.",
    "Nobody from Glasgow came.",
]


def tokenise(text):
    return list(Tokeniser(CONVENTIONS, SPELLINGS).tokenise(text, 0, len(text)))


def sentences(text):
    runs = SentenceSplitter(CONVENTIONS, SPELLINGS).split(text, tokenise(text))
    return [" ".join(text[run[0].begin : run[-1].end].split()) for run in runs]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. J. Moss, etc.", "Dr. J. Moss , etc."),
        ("3.500,25 at 19:30, %7 or 7%", "3.500,25 at 19:30 , %7 or 7 %"),
        ("the 3. day of 1999. We left.", "the 3. day of 1999 . We left ."),
        ("a well-known S.A.-ra (U.N.)", "a well-known S.A.-ra ( U.N. )"),
        (
            "https://example.org/a?b=1, a.b@example.org.",
            "https://example.org/a?b=1 , a.b@example.org .",
        ),
        ("wait... what -- «no»", "wait ... what -- « no »"),
        ("hi👩‍👩‍👧👍🏽🇭🇷!", "hi 👩‍👩‍👧 👍🏽 🇭🇷 !"),
        ("c\u030caj co\xadop\u200b a\xa0b", "c\u030caj co\xadop a b"),
        ("We left.Then", "We left . Then"),
    ],
)
def test_tokens(text, expected):
    assert [token.text for token in tokenise(text)] == expected.split(" ")


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Moss came.", "J. Reed left!", "Why?"],
        ['"Is it you?" she asked.', '"It is."', "(We left.)", "Then rain."],
        ["Ferry fares rise again", "Although few travel, prices grow."],
        ["Apples, pears etc.", "Then we left."],
        ["The 13. Festival opened.", "We came."],
        ["It ended in 1999.", "2000 was calm..."],
    ],
)
def test_sentences_in_running_text(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [30, 45, 60, 72, 500])
@pytest.mark.parametrize("case", [str, str.upper])
def test_headline_ends_at_its_line_but_wrapped_lines_do_not(line_end, width, case):
    text = "Harbour talks\n" + textwrap.fill(" ".join(STORY), width)
    found = sentences(case(text).replace("\n", line_end))
    assert found == [case(sentence) for sentence in ["Harbour talks", *STORY]]


def test_list_of_headlines_is_not_taken_for_wrapped_text():
    lines = ["Ferry fares rise again", "School plan is dropped", "Mayor visits the docks"]
    assert sentences("\n".join(lines)) == lines


def test_blank_line_always_ends_a_sentence():
    assert sentences("one,\n \ntwo") == ["one,", "two"]


@given(
    st.text(
        st.sampled_from("aZ1 .,-\"'?:(\n\r\xad\xa0\u200b\u200d\u2060\u0301…👍%") | st.characters()
    )
)
def test_any_text_is_covered_once_and_no_token_has_a_blank_edge(text):
    tokens = tokenise(text)
    position = 0
    for token in tokens:
        assert all(is_blank(c) or c == "\xad" for c in text[position : token.begin])
        assert position <= token.begin < token.end
        assert token.text == text[token.begin : token.end]
        assert not is_blank(token.text[0]) and not is_blank(token.text[-1])
        position = token.end
    assert all(is_blank(c) or c == "\xad" for c in text[position:])
    runs = SentenceSplitter(CONVENTIONS, SPELLINGS).split(text, tokens)
    assert [token for run in runs for token in run] == tokens


def test_endless_text_is_cut_after_commas():
    found = sentences("apples and pears, " * 500)
    assert len(found) > 5
    assert all(s.endswith(",") and len(tokenise(s)) <= MAX_SENTENCE_TOKENS for s in found)
