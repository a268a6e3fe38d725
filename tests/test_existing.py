from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import documents, marked, spans_of, words_of

import coreframe
from coreframe import Link
from coreframe.chains import build_chains
from coreframe.existing import Existing, admit_given

pytestmark = pytest.mark.usefixtures("toy")

TEXT = "[1 Ana] met Ivo. [1 she] and Ana thanked Ivo."


@pytest.mark.parametrize(
    ("existing", "chains", "done"),
    [
        ("keep", [["Ana", "she"], ["Ivo", "Ivo"]], "left them as they are and added 1"),
        ("extend", [["Ana", "she", "Ana"], ["Ivo", "Ivo"]], "added 3 mentions"),
        ("mentions", [["Ana"], ["she"]], "linked the mentions afresh"),
        ("replace", [["Ana", "Ana"], ["Ivo", "Ivo"]], "replaced them with 2"),
    ],
)
def test_each_mode(existing, chains, done):
    document = coreframe.load("toy")(marked(TEXT), existing=existing)
    assert words_of(document) == chains
    assert "found 1 chains with 2 mentions" in document.messages[-1]
    assert done in document.messages[-1]


def extend(document):
    return coreframe.load("toy")(document, existing="extend")


def test_extend_links_singletons():
    assert words_of(extend(marked("[1 Ana] and [2 Ana]"))) == [["Ana", "Ana"]]


def test_extend_never_joins_two_chains_of_several_mentions():
    document = extend(marked("[1 Ana] [1 she] Ana [2 Ana] [2 her]"))
    assert words_of(document) == [["Ana", "she", "Ana"], ["Ana", "her"]]


def test_extend_never_splits_a_labelled_arc():
    document = marked("[1 Ana] Ana [1 she] Ana")
    document.chains[0].mentions[0].arc_label = "anaphoric"
    assert spans_of(extend(document)) == [[(0, 3), (8, 11), (12, 15)]]


def test_extend_keeps_the_order_of_a_chain_that_runs_backwards():
    document = marked("[1 Ana] Ana [1 she]")
    document.chains[0].mentions.reverse()
    assert [mention.begin for mention in extend(document).chains[0]] == [8, 0, 4]


def test_a_given_span_displaces_the_detected_one_with_the_same_head():
    document = coreframe.load("toy")(marked("[1 Ana herself] and Ana"), existing="extend")
    assert words_of(document) == [["Ana herself", "Ana"]]


def test_mentions_keeps_labels_and_spans_that_cover_no_word():
    document = marked("[1 Ana] [2 ]left, [3 Ana] said")
    document.chains[0].mentions[0].label = "nam"
    coreframe.load("toy")(document, existing="mentions")
    assert words_of(document) == [["Ana", "Ana"], [""]]
    assert document.chains[0].mentions[0].label == "nam"


@given(documents(), st.sampled_from(Existing), st.randoms(use_true_random=False))
def test_no_resolver_can_break_the_modes_promises(document, existing, random):
    before = {chain: list(chain) for chain in document.chains}
    given_mentions = [mention for mentions in before.values() for mention in mentions]
    for mention in given_mentions:
        mention.arc_label = random.choice([None, None, "anaphoric"])
    document.mentions = [document.mention([token]) for token in document.tokens]
    document.mentions_given = existing is Existing.MENTIONS
    admit_given(document, existing)
    if len(document.mentions) > 1:
        document.links += [Link(*random.sample(document.mentions, 2), "any") for _ in range(6)]
    build_chains(document, existing, singletons=True, min_score=0)

    after = [mention for chain in document.chains for mention in chain]
    assert len(set(after)) == len(after)
    assert set(after) >= set(given_mentions) or existing is Existing.REPLACE
    if existing is Existing.MENTIONS:
        assert set(after) == set(given_mentions)
    for chain, mentions in before.items():
        if existing is Existing.KEEP:
            assert chain in document.chains and chain.mentions == mentions
        if existing is Existing.EXTEND and len(mentions) > 1:
            assert chain in document.chains
            assert [mention for mention in chain if mention in mentions] == mentions
            for earlier, later in pairwise(mentions):
                if earlier.arc_label:
                    assert chain.mentions[chain.mentions.index(earlier) + 1] is later
