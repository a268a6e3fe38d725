import pytest

from coreframe.analysis.lemmas import Lemmatiser
from coreframe.analysis.training import Example, Word
from coreframe.analysis.training.lemmas import learn_lemmas

NAMES = ["Borin", "Dalek", "Fenor", "Gusta", "Halim", "Jorun", "Kemari", "Lupori", "Marri", "Nuri"]


@pytest.fixture(scope="module")
def lemmatiser():
    words = [Word("mice", "mouse", "NOUN", feats="Number=Plur"), Word("Bbc", "Bbc", "PROPN")]
    for noun in ["cat", "dog", "hen", "fig", "pot"]:
        words.append(Word(f"{noun.title()}s", noun, "NOUN", feats="Number=Plur"))
    for name in NAMES:
        words.append(Word(name, name, "PROPN", feats="Case=Abs"))
        words.append(Word(f"{name}ri", name, "PROPN", feats="Case=Dat"))
    return Lemmatiser(learn_lemmas([Example(words)], {}, {}), {})


def test_dictionary_then_edits(lemmatiser):
    tags = ["NOUN Number=Plur"] * 2 + ["PROPN Case=Dat", "PROPN _", "NUM _"]
    found = lemmatiser.lemmatise(["Mice", "Owls", "Zanori", "BBC", "3,5"], tags)
    assert found == ["mouse", "owl", "Zano", "BBC", "3,5"]


def test_another_form_of_a_name_outweighs_a_wrong_tag(lemmatiser):
    assert lemmatiser.lemmatise(["Zanori"], ["PROPN Case=Abs"]) == ["Zanori"]
    assert lemmatiser.lemmatise(["Zanori", "Zano"], ["PROPN Case=Abs"] * 2) == ["Zano", "Zano"]
