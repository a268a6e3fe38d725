"""The ranker's network, its features, and the models that users trained with earlier releases."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from coreframe_eu import pack
from coreframe_eu.endings import ENDINGS, cut_words
from coreframe_eu.ranking import listwise
from coreframe_eu.ranking.columns import Numbering
from coreframe_eu.ranking.cues import word_cues
from coreframe_eu.ranking.network import Committee
from coreframe_eu.ranking.pairs import Pairs
from coreframe_eu.ranking.storage import load_scorers
from hypothesis import given
from hypothesis import strategies as st

import coreframe
from coreframe import Document, Token
from coreframe.learning import load_model

STORED = Path(__file__).with_name("stored") / "0.1.0"
EXAMPLE = pack.example.read_text("utf-8")


@pytest.fixture(scope="module")
def sieves():
    default = coreframe.load("eu")
    return default.with_annotators(default.annotators[:-1])


@pytest.fixture(scope="module")
def pairs(sieves):
    return Pairs(sieves(EXAMPLE))


def table_of(pairs, committee):
    return listwise.Table(
        pairs.traits(np.zeros((len(pairs.classes), 2))),
        pairs.phrases.vector,
        committee.cue_rows(word_cues(pairs.phrases)),
        pairs.later,
        pairs.earlier,
        np.vstack([rows for *_, rows in pairs.relations()]),
        pairs.phrases.entity[pairs.later] == pairs.phrases.entity[pairs.earlier],
    )


def scores_of(committee, table):
    everything = [(table.later, table.earlier, table.relations)]
    return committee.score(table.traits, table.vectors, table.cues, everything)


@pytest.fixture(scope="module")
def trained(pairs):
    cues = sorted({cue for row in word_cues(pairs.phrases) for cue in row})[::2]
    table = table_of(pairs, Committee(None, None, cues, []))
    traits = listwise.fit_inputs(table.traits, graded=False)
    committee = Committee(traits, listwise.fit_inputs(table.relations, graded=True), cues, [])
    committee.members.append(listwise.fit_member(committee, table, np.unique(table.later), 0))
    return committee, table


def test_a_network_learns_which_pairs_corefer(trained):
    committee, table = trained
    scores = scores_of(committee, table)
    best = {table.later[pair]: pair for pair in np.argsort(scores) if scores[pair] > 0}
    assert best.keys() == set(table.later[table.labels])
    assert table.labels[list(best.values())].all()


def test_the_slopes_are_those_of_the_loss(trained, monkeypatch):
    committee, table = trained
    monkeypatch.setattr(listwise, "_DROPOUT", dict.fromkeys(listwise._DROPOUT, 0))
    monkeypatch.setattr(listwise, "_VECTOR_GAIN", 1)
    random, every = np.random.default_rng(0), np.arange(len(table.later))
    table = replace(table, labels=random.random(len(every)) < 0.1)
    [member] = committee.members
    member = replace(member, **{k: v.astype(np.float64) / 2 for k, v in vars(member).items()})

    def loss(**changed):
        odds = np.exp(scores_of(replace(committee, members=[replace(member, **changed)]), table))
        right = np.bincount(table.later, odds * table.labels)
        return np.log1p(np.bincount(table.later, odds)).sum() - np.log(right[right > 0]).sum()

    slopes, _ = listwise.gradients(committee, member, table, every, np.ones(len(every)), random)
    for name, weights in vars(member).items():
        step = random.normal(0, 1e-7, weights.shape)
        if name == "cues":
            step[0] = 0
        rise = (loss(**{name: weights + step}) - loss(**{name: weights - step})) / 2
        assert (getattr(slopes, name) * step).sum() == pytest.approx(rise, rel=0.01), name


def test_a_long_text_has_no_more_candidates_a_mention_than_a_short_one(sieves):
    short, long = (Pairs(sieves(f"{EXAMPLE}\n" * times)) for times in (8, 32))
    assert (long.earlier < long.later).all()
    assert np.bincount(long.later).max() == np.bincount(short.later).max()


def test_a_noun_is_weighed_against_a_distant_one_of_like_meaning(sieves):
    filler = "Haurrek sagarrak jan dituzte goizean. " * 12
    pairs = Pairs(sieves(f"Hilketa bat gertatu da. {filler}Erailketa ikertzen ari dira."))
    texts = [profile.mention.text for profile in pairs.discourse.profiles]
    assert texts.index("Hilketa bat") in pairs.earlier[pairs.later == texts.index("Erailketa")]


@given(
    st.sampled_from(["Zirrinto", "Oskarbi", "LUKO", "Amurru"]),
    st.sets(st.sampled_from(["", "k", "ri", "ren", "rekin", "rentzat", "ko", "tik"]), min_size=4),
)
def test_the_cases_of_an_unknown_name_share_a_root_whatever_their_lemmas(name, endings):
    forms = [name + ending for ending in sorted(endings)]
    document = Document(" ".join(forms))
    document.set_tokens(Token(0, 1, form, form, "PROPN") for form in forms)
    cuts = cut_words(document, [form.lower() for form in forms], lambda lemma: False)
    assert cuts == [(name.lower(), ending) for ending in sorted(endings)]
    assert endings <= ENDINGS.keys()


def test_a_stored_network_scores_as_it_did(pairs):
    committee = load_scorers(STORED / "ranker.npz")["detected"].pairs
    table = table_of(pairs, committee)
    rows = [table.traits[table.later, :74], table.traits[table.earlier, :74], table.relations]
    released = load_model(STORED / "ranker.npz", "Basque ranker", 1)["pairs"]
    assert scores_of(committee, table) == pytest.approx(released.score(np.hstack(rows)), abs=1e-4)


def test_a_stored_pipeline_makes_the_chains_that_it_made():
    """The folder is what release 0.1.0 trained on twelve articles of `labels/written/`."""
    chains = coreframe.load("eu", STORED)(EXAMPLE).chains
    released = json.loads((STORED / "example-chains.json").read_text("utf-8"))
    assert [[[mention.begin, mention.end] for mention in chain] for chain in chains] == released


@given(
    st.lists(st.tuples(*[st.sets(st.integers(1, 200), max_size=90)] * 2), min_size=1, max_size=5)
)
def test_overlaps_are_those_of_plain_sets(rows):
    sets = Numbering().sets
    left, right = zip(*rows, strict=True)
    i, j = np.indices((len(rows), len(rows))).reshape(2, -1)
    expected = [len(one & other) for one in left for other in right]
    assert sets(left).shared(i, sets(right), j).tolist() == expected
