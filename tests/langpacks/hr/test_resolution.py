"""The shipped pipelines, from raw text."""

import json
from pathlib import Path

import pytest
from coreframe_hr import pack
from coreframe_hr.features import cannot_link
from marked import marked, words_of

import coreframe
from coreframe.evaluation import Scoring, evaluate, link_table, respond

STORED = Path(__file__).with_name("stored") / "0.1.0"
EXAMPLE = pack.example.read_text("utf-8")
GIVEN = Scoring(key_singletons=False, zeros="drop")
END_TO_END = Scoring(key_singletons=False, response_singletons=False, zeros="drop")


@pytest.fixture(scope="module")
def default():
    return coreframe.load("hr")


@pytest.fixture(scope="module")
def dev(shared, default):
    keys = list(coreframe.read(shared / "data" / "hr" / "coref" / "dev.conllu"))
    default.analyse(keys)
    return keys


def chain_with(document, text):
    return set(next(chain for chain in words_of(document) if text in chain))


def separated_pairs(document):
    """Check the cannot-link pairs, and return their texts."""
    chain_of = {mention: chain for chain in document.chains for mention in chain}
    pairs = [(document.mentions[i], document.mentions[j]) for i, j in cannot_link(document)]
    assert all(chain_of.get(one, one) is not chain_of.get(other, other) for one, other in pairs)
    return {(one.text, other.text) for one, other in pairs}


def test_default_follows_names_titles_possessives_and_acronyms(default):
    document = default(EXAMPLE)
    assert chain_with(document, "Direktorica Vesna Jurić") >= {"Njezin", "Jurić"}
    assert chain_with(document, "Ministar prometa Marko Perić") >= {"koji", "svoj", "Perićevu"}
    assert chain_with(document, "SRB") >= {"Sindikat radnika u brodogradnji", "SRB-a"}


@pytest.mark.parametrize("name", pack.pipeline_names())
def test_every_pipeline_links_a_repeated_name_and_survives_no_mentions(name):
    resolve = coreframe.load("hr", name)
    given = marked("[1 Hrvatska] izvozi brodove. [2 Hrvatska] uvozi naftu.")
    assert words_of(resolve(given, existing="mentions")) == [["Hrvatska", "Hrvatska"]]
    assert [resolve(text).chains for text in ("", "!", "Spava.", "Ana")] == [[]] * 4


def test_two_people_with_one_surname_stay_apart(default):
    text = "Ivan Horvat vodi tvrtku. Horvat je zadovoljan. Marko Horvat ga je tužio. Horvat šuti."
    assert separated_pairs(default(text)) >= {
        ("Ivan Horvat", "Marko Horvat"),
        ("Marko Horvat", "ga"),
    }


def test_two_people_with_one_first_name_stay_apart(default):
    document = default("Jučer je stigao John Whitfield. Danas je John Carter otišao.")
    assert ("John Whitfield", "John Carter") in separated_pairs(document)


def test_no_cannot_link_pair_shares_a_chain_on_dev(default, dev):
    assert sum(len(separated_pairs(document)) for document in respond(default, dev)) > 500


@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_name_connects_across_a_long_text(name):
    filler = "Kiša pada na grad, a vjetar nosi lišće niz ulicu. " * 250
    text = f"Vesna Jurić vodi tvrtku. {filler}Vesna Jurić je otišla."
    assert ["Vesna Jurić", "Vesna Jurić"] in words_of(coreframe.load("hr", name)(text))


def test_dropped_subjects_come_only_when_asked_for(default, tmp_path):
    text = "Ministar Marko Perić posjetio je Split. Rekao je da plaće rastu."
    assert all(mention.text for chain in default(text).chains for mention in chain)
    document = coreframe.load("hr", "zeros")(text)
    (chain,) = document.chains
    assert [(m.begin, m.text) for m in chain] == [(0, text[:20]), (text.index("Rekao"), "")]
    coreframe.write([document], tmp_path / "a.conllu")
    assert "\n0.1\t" in (tmp_path / "a.conllu").read_text("utf-8")


def test_a_stored_pipeline_makes_the_links_that_it_made():
    """The folder is what release 0.1.0 trained on six articles of `labels/written/`."""
    links = coreframe.load("hr", STORED)(EXAMPLE).links
    released = json.loads((STORED / "example-links.json").read_text("utf-8"))
    made = [[link.anaphor.begin, link.antecedent.begin, link.score] for link in links]
    assert made == [pytest.approx(link, abs=0.01) for link in released]


def test_the_ilp_improves_on_the_pair_model(dev):
    paper, mp = (
        evaluate(dev, respond(coreframe.load("hr", name), dev, "mentions", GIVEN), GIVEN)
        for name in ("paper", "mp")
    )
    assert paper["muc"].f1 >= 0.76
    assert paper["bcub"].f1 > max(0.74, mp["bcub"].f1)


def test_default_is_accurate_and_has_a_precise_setting(default, dev):
    evaluation = evaluate(dev, respond(default, dev), END_TO_END)
    assert evaluation.conll >= 0.63
    everything, careful = link_table(evaluation, [0, 0.8])
    assert everything.precision < 0.9 <= careful.precision
