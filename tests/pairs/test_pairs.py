"""The language-free resolvers, on a toy language in which words with one initial corefer."""

import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coreframe
from coreframe import Chain, Document, Kind, Layer, Sentence, Token, UsageError
from coreframe.pairs import shared
from coreframe.pairs.candidates import bounded_pairs, candidate_pairs, ng_cardie_pairs

PLUGIN = """
from coreframe import Annotator, Layer
from coreframe.pairs import same

class EveryWord(Annotator):
    provides = {Layer.MENTIONS}
    def process(self, document):
        document.mentions += [document.mention([token]) for token in document.tokens]

class Nothing(Annotator):
    provides = {Layer.DESCRIPTIONS}
    def process(self, document):
        pass

def initials(document):
    return {"same_initial": same(mention.text[0] for mention in document.mentions)}

def shouted(document):
    loud = [n for n, mention in enumerate(document.mentions) if mention.text.isupper()]
    return zip(loud, loud[1:])
"""
PIPELINE = """
version = 1
language = "hr"
singletons = false
[[annotators]]
use = "toy_pairs:EveryWord"
[[annotators]]
use = "toy_pairs:Nothing"
[[annotators]]
features = ["coreframe.pairs:distances", "toy_pairs:initials"]
"""
RESOLVERS = {
    "svm": 'use = "coreframe.pairs:MentionPairResolver"\nc_values = [1, 4]\ngamma_values = [0.05]',
    "stacked": 'use = "coreframe.pairs:StackedResolver"\ncannot_link = ["toy_pairs:shouted"]',
}


def document(text, *chains):
    made = Document(text)
    made.set_tokens(Token(3 * n, 3 * n + 2, word) for n, word in enumerate(text.split()))
    made.set_sentences([Sentence(0, len(text))])
    made.layers = {Layer.TOKENS, Layer.SENTENCES}
    made.chains = [Chain([made.given_mention(3 * n, 3 * n + 2) for n in c]) for c in chains]
    return made


def corpus(size):
    rng = random.Random(0)
    for _ in range(size):
        words = [rng.choice("abcd") + rng.choice("xyz") for _ in range(25)]
        chains = ([n for n, word in enumerate(words) if word[0] == letter] for letter in "abcd")
        yield document(" ".join(words), *filter(None, chains))


def texts(resolved):
    return [" ".join(mention.text for mention in chain) for chain in resolved.chains]


def listed(pairs):
    return list(zip(*(side.tolist() for side in pairs), strict=True))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    (folder / "toy_pairs.py").write_text(PLUGIN)
    for name, lines in RESOLVERS.items():
        (folder / f"{name}.toml").write_text(PIPELINE + lines)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


@pytest.fixture(scope="module")
def trained(folder):
    return {
        name: coreframe.train(
            coreframe.load("hr", folder / f"{name}.toml"), list(corpus(12)), folder / name
        )
        for name in RESOLVERS
    }


@pytest.mark.parametrize("name", RESOLVERS)
def test_a_third_party_feature_is_learned(trained, name):
    resolved = coreframe.load("hr", trained[name])(document("ax bx ay cx by az"))
    assert texts(resolved) == ["ax ay az", "bx by"]
    assert all(0.5 < link.score <= 1 for link in resolved.links)


@pytest.mark.parametrize("name", RESOLVERS)
def test_given_chains_grow_but_never_merge(trained, name):
    resolve = coreframe.load("hr", trained[name])
    resolved = resolve(document("ax ay bx by az aw bz", [0, 1], [2, 3], [4, 5]), existing="extend")
    assert texts(resolved) == ["ax ay", "bx by bz", "az aw"]


@pytest.fixture(scope="module")
def stacked(trained):
    return coreframe.load("hr", trained["stacked"])


@given(st.lists(st.sampled_from(["Ax", "AX", "Ay", "bx"]), min_size=1, max_size=15))
def test_no_cannot_link_pair_shares_a_chain(stacked, words):
    resolved = stacked(document(" ".join(words)))
    chain_of = {mention: chain for chain in resolved.chains for mention in chain}
    loud = [chain_of.get(m, m) for m in resolved.mentions if m.text.isupper()]
    assert all(one is not other for one, other in pairwise(loud))


def test_the_work_limit_is_reported(trained):
    resolve = coreframe.load("hr", trained["svm"])
    for limit, reported in ((0, True), (10_000, False)):
        resolve.annotators[-1].work_limit = limit
        resolved = resolve(document("ax " * 12, [0, 1], [5, 6], [10, 11]), existing="extend")
        assert any("work limit" in message for message in resolved.messages) == reported


def test_training_is_seeded(folder, trained):
    again = coreframe.train(
        coreframe.load("hr", folder / "svm.toml"), list(corpus(12)), folder / "2"
    )
    models = [next(path.parent.glob("*.npz")).read_bytes() for path in (again, trained["svm"])]
    assert models[0] == models[1]


@pytest.mark.parametrize("name", RESOLVERS)
def test_the_smallest_corpus_trains(folder, name):
    pipeline = coreframe.load("hr", folder / f"{name}.toml")
    path = coreframe.train(pipeline, [document("ax ay", [0, 1])], folder / f"small-{name}")
    assert len(coreframe.load("hr", path)(document("ax bx ay")).mentions) == 3


def test_a_model_refuses_other_features_and_a_missing_model_is_explained(folder, trained):
    changed = trained["svm"].with_name("changed.toml")
    changed.write_text(trained["svm"].read_text().replace('"toy_pairs:initials",', ""))
    with pytest.raises(UsageError, match=r"other features \(same_initial\)"):
        coreframe.load("hr", changed)(document("ax ay"))
    with pytest.raises(UsageError, match="has no model; run `coreframe train`"):
        coreframe.load("hr", folder / "svm.toml")(document("ax ay"))


def test_ng_cardie_instances_pass_over_pronouns_only_for_a_full_phrase():
    made = document("Ax Bx he he Ax")
    mentions = [made.mention([token]) for token in made.tokens]
    mentions[2].kind = mentions[3].kind = Kind.PRONOUN
    pairs = ng_cardie_pairs(mentions, np.array([0, 1, 0, 0, 0]), 5)
    assert listed(pairs) == [(0, 2), (1, 2), (2, 3), (0, 4), (1, 4)]


def test_an_unlabelled_mention_gives_negatives():
    made = document("Ax Bx Cx")
    mentions = [made.mention([token]) for token in made.tokens]
    assert listed(ng_cardie_pairs(mentions, np.array([0, 1, -3]), 1)) == [(1, 2)]


def test_candidates_are_all_pairs_of_a_short_text_and_linear_in_a_long_one():
    made = document(" ".join(["Zx", *["ax"] * 3000, "Zx"]))
    mentions = [made.mention([token]) for token in made.tokens]
    assert sorted(listed(candidate_pairs(mentions[:9]))) == list(combinations(range(9), 2))
    pairs = listed(candidate_pairs(mentions))
    assert len(pairs) < 45 * len(mentions)
    assert (0, 3001) in pairs
    assert listed(bounded_pairs(3, [])) == []


@given(st.lists(st.sets(st.integers(0, 200)), min_size=2, max_size=8))
def test_shared_counts_the_intersection(sets):
    first, second = np.triu_indices(len(sets), 1)
    expected = [len(a & b) for a, b in combinations(sets, 2)]
    assert shared(sets)(first, second).tolist() == expected
