"""Properties of the line formats: chains survive, and damage gives an error of our own."""

import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marked import documents, marked, spans_of, words_of

from coreframe import InputError, formats
from coreframe.formats.base import ReadOptions

OPTIONS = ReadOptions()
NAMES = ["conllu", "conll2012", "jsonl"]


def render(document, name):
    return formats.render(document, formats.FORMATS[name], OPTIONS)


def parse(content, name):
    options = ReadOptions(format=name)
    sources = formats.split("file", io.BytesIO(content), "file", options)
    return [formats.parse(source, options) for source in sources]


@given(documents(), st.sampled_from(["conllu", "jsonl"]))
def test_text_and_chains_survive(document, name):
    content = render(document, name).content
    [back] = parse(content, name)
    assert (back.text, spans_of(back)) == (document.text, spans_of(document))
    assert name == "jsonl" or render(back, name).content == content


@given(documents())
def test_conll2012_keeps_words_and_chains(document):
    def shape(d):
        chains = sorted(sorted([t.index for t in m.tokens] for m in chain) for chain in d.chains)
        return [[token.text for token in s.tokens] for s in d.sentences], chains

    content = render(document, "conll2012").content
    [back] = parse(content, "conll2012")
    assert shape(back) == shape(document)
    assert render(back, "conll2012").content == content


def test_conll2012_keeps_the_other_columns_and_nests_one_entity():
    content = (
        b"#begin document (a/b); part 002\n"
        b"a/b 2 0 his PRP$ (NP* Speaker#1 (7|(7)\n"
        b"a/b 2 1 self NN   *)   Speaker#1 7)\n"
        b"\n#end document\n"
    )
    [document] = parse(content, "conll2012")
    assert (document.id, words_of(document)) == ("a/b_part002", [["his self", "his"]])
    assert render(document, "conll2012").content == content


def test_json_lines_keep_the_users_own_keys():
    [document] = parse('{"text": "a\u2028b", "url": "x", "id": 7}'.encode(), "jsonl")
    assert render(document, "jsonl").content == (
        b'{"id": "7", "text": "a\\u2028b", "chains": [], "url": "x"}\n'
    )


def test_json_lines_take_whole_numbers_with_a_point():
    mentions = '{"begin": 0.0, "end": 1.0}, {"begin": 2, "end": 3, "antecedent": 0.0}'
    [document] = parse(
        f'{{"text": "a b", "chains": [{{"mentions": [{mentions}]}}]}}'.encode(), "jsonl"
    )
    first, second = document.chains[0]
    assert (first.text, second.antecedent) == ("a", first)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"[1]", "there is no text"),
        (b'{"text": "a", "chains": [[0, 1]]}', "not in the form"),
        (b'{"text": "a", "chains": [{"mentions": [{"begin": 0, "end": 2}]}]}', "code points"),
        (b"[" * 100_000, "not JSON"),
    ],
    ids=range(4),
)
def test_bad_json_lines(line, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        parse(line, "jsonl")


@pytest.mark.parametrize("name", ["conllu", "conll2012"])
def test_a_document_without_tokens_is_cut_so_that_its_chains_survive(name):
    [back] = parse(render(marked("[1 Dr. Ana]'s dog.\n[1 her]self"), name).content, name)
    assert [[text.replace(" ", "") for text in chain] for chain in words_of(back)] == [
        ["Dr.Ana", "her"]
    ]


_DAMAGE = st.sampled_from(
    [*'()[]|-_=.#\t\n 0129/<{}"²\0', "[1/2]", "Entity=", "1-2", "0.1", "9" * 5000, "\\ud800", ""]
)


@settings(max_examples=300)
@given(documents(), st.sampled_from(NAMES), st.data())
def test_a_damaged_file_is_read_or_refused_and_what_is_read_can_be_written(document, name, data):
    text = render(document, name).content.decode()
    for _ in range(data.draw(st.integers(1, 4))):
        position = data.draw(st.integers(0, len(text)))
        text = (
            text[:position] + data.draw(_DAMAGE) + text[position + data.draw(st.integers(0, 2)) :]
        )
    read = []
    with suppress(InputError):
        read = parse(text.encode(), name)
    for damaged in read:
        [again] = parse(render(damaged, name).content, name)
        assert sum(map(len, again.chains)) == sum(map(len, damaged.chains))
        for other in NAMES:
            parse(render(damaged, other).content, other)
