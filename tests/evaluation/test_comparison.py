import unicodedata

import pytest
from sketches import numbered, sketch

from coreframe import Chain, InputError
from coreframe.evaluation import Scoring, evaluate

HEAD = Scoring(match="head")


def parsed(marked, heads):
    document = sketch(marked)
    for token, head in zip(document.tokens, heads, strict=True):
        token.head, token.deprel = (document.tokens[head - 1], "dep") if head else (None, "root")
    document.assess_layers()
    for chain in document.chains:
        for mention in chain:
            document.anchor(mention)
    return document


@pytest.mark.parametrize(
    "response",
    [
        "\n[1 Željka  Car]\r\n\r\nsaid  \u201c[1 I]\u201d . ",
        unicodedata.normalize("NFD", '[1 Željka Car] said "[1 I]".'),
        '[1 Željka_Car ]said "[1 I]".',
    ],
)
def test_texts_that_differ_only_in_how_they_were_saved_align(response):
    key = sketch('[1 Željka Car] said "[1 I]".')
    assert evaluate([key], [sketch(response)]).conll == 1


def test_a_contraction_aligns_with_its_words():
    key = sketch("[1 del] x [1 lo]")
    response = sketch("[1 dela] x [1 lo]")
    key.tokens[0].text = "dela"
    assert evaluate([key], [response]).conll == 1


def test_another_text_is_refused_with_the_place():
    with pytest.raises(InputError, match=r"'news'.*saw the dog.*character 12.*saw the cat"):
        evaluate([sketch("Ana saw the dog", "news")], [sketch("Ana saw the cat", "news")])


@pytest.mark.parametrize("ids", ["ba", "xy"])
def test_documents_pair_by_id_or_by_text_in_any_order(ids):
    keys = [sketch("[1 x] [1 x]", "a"), sketch("y [1 y] [1 y]", "b")]
    responses = [sketch("y [1 y] [1 y]", ids[0]), sketch("[1 x] [1 x]", ids[1])]
    assert evaluate(keys, responses).conll == 1


def test_a_missing_document_is_named():
    both = [sketch("x", "a"), sketch("y", "b")]
    with pytest.raises(InputError, match="the response lacks 'a'"):
        evaluate(both, both[1:])
    with pytest.raises(InputError, match="the key lacks 'b'"):
        evaluate(both[:1], both)
    with pytest.raises(InputError, match="no document"):
        evaluate([], [])


def test_singletons_go_from_each_side_separately():
    key, response = [numbered([1, 1, 2, None])], [numbered([1, 1, 2, 3])]

    def mentions(**options):
        score = evaluate(key, response, Scoring(**options))["mentions"]
        return score.recall, score.precision

    assert mentions() == (1, 3 / 4)
    assert mentions(key_singletons=False) == (1, 2 / 4)
    assert mentions(response_singletons=False) == (2 / 3, 1)
    assert mentions(key_singletons=False, response_singletons=False) == (1, 1)


def test_a_repeated_mention_stays_in_its_first_chain():
    response = numbered([1, 1, 2])
    response.chains.append(Chain([response.given_mention(0, 1)]))
    assert evaluate([numbered([1, 1, 2])], [response]).conll == 1


def test_two_empty_nodes_at_one_offset_are_two_mentions():
    def document(order):
        result = sketch("[1 Ana] [2 Ivo] [1 ][2 ]saw")
        for chain, nodes in zip(result.chains, order, strict=True):
            chain.mentions[1].nodes = nodes
        return [result]

    assert evaluate(document(["2.1", "2.2"]), document(["2.1", "2.2"])).conll == 1
    assert evaluate(document(["2.1", "2.2"]), document(["2.2", "2.1"]))["muc"].f1 == 0


def test_zeros_are_included_scored_apart_or_dropped():
    key = [sketch("[1 Ana] met [2 Ivo] [1 ]ran [1 ]fell [2 ]sat [1 she]")]
    response = [sketch("[1 Ana] met [2 Ivo] [1 ]ran [2 ]fell sat [1 she]")]
    assert evaluate(key, response)["muc"].recall == 2 / 4
    dropped = evaluate(key, response, Scoring(zeros="drop"))
    assert dropped.conll == 1
    assert "zero_links" not in dropped.scores
    apart = evaluate(key, response, Scoring(zeros="apart"))
    assert apart.conll == 1
    assert (apart["zero_mentions"].recall, apart["zero_mentions"].precision) == (2 / 3, 1)
    assert (apart["zero_links"].recall, apart["zero_links"].precision) == (1 / 3, 1 / 2)


@pytest.mark.parametrize("with_trees", ["key", "response", "key response"])
def test_head_match_takes_the_trees_of_whichever_side_has_them(with_trees):
    def side(name, marked):
        return [parsed(marked, [3, 3, 4, 0, 4]) if name in with_trees else sketch(marked)]

    key = side("key", "[1 the old dog] bit [1 itself]")
    response = side("response", "the [1 old dog] bit [1 itself]")
    assert evaluate(key, response)["muc"].f1 == 0
    assert evaluate(key, response, HEAD).conll == 1
    assert evaluate(key, side("response", "[1 the old] dog bit [1 itself]"), HEAD)["muc"].f1 == 0


def test_mentions_with_one_head_pair_with_the_closest_span():
    heads = [2, 0, 5, 5, 2, 2, 2]
    key = parsed("[1 [2 the cat] and the dog] [1 they] [2 it]", heads)
    response = parsed("the [1 [2 cat] and the dog] [1 they] [2 it]", heads)
    assert evaluate([key], [response], HEAD).conll == 1


def test_head_match_without_any_heads_is_refused():
    with pytest.raises(InputError, match="head match needs"):
        evaluate([sketch("[1 the old dog]")], [sketch("the [1 old dog]")], HEAD)
