import runpy
from pathlib import Path

import pytest
from coreframe_hr.analyser import Analyser

from coreframe import Document
from coreframe.analysis.training import Example, Word, score_analysis, score_segmentation

BUILD = Path(__file__).parents[3] / "langpacks/hr/build"


@pytest.fixture(scope="module")
def analyser():
    return Analyser()


def test_sentence(analyser):
    document = Document("Ivana Horvat u Splitu je otvorila novu školu.")
    analyser.process(document)
    assert [(t.lemma, t.upos, t.feats.get("Case"), t.deprel) for t in document.tokens] == [
        ("Ivana", "PROPN", "Nom", "nsubj"),
        ("Horvat", "PROPN", "Nom", "flat"),
        ("u", "ADP", "Loc", "case"),
        ("Split", "PROPN", "Loc", "obl"),
        ("biti", "AUX", None, "aux"),
        ("otvoriti", "VERB", None, "root"),
        ("nov", "ADJ", "Acc", "amod"),
        ("škola", "NOUN", "Acc", "obj"),
        (".", "PUNCT", None, "punct"),
    ]
    assert [(e.label, len(e.tokens)) for e in document.entities] == [("PER", 2), ("LOC", 1)]


@pytest.mark.parametrize("case", [str, str.upper])
def test_ordinals_abbreviations_and_declined_acronyms(analyser, case):
    words = case("Član HDZ-a dr. Marić stiže 5. svibnja 2021. godine , tj. sutra .")
    document = Document(words.replace(" ,", ",").replace(" .", "."))
    analyser.process(document)
    assert [token.text for token in document.tokens] == words.split()
    assert len(document.sentences) == 1
    assert document.tokens[1].lemma == "HDZ"


def test_older_trees_get_the_counted_noun_as_head():
    example = Example(
        [
            Word("troši", "trošiti", "VERB", head=0, deprel="root"),
            Word("pet", "pet", "NUM", head=3, deprel="nummod"),
            Word("milijuna", "milijun", "NOUN", head=1, deprel="obj"),
            Word("eura", "euro", "NOUN", feats="Case=Gen", head=3, deprel="nmod"),
        ]
    )
    runpy.run_path(str(BUILD / "harmonise.py"))["older_trees"]([example])
    assert [(w.head, w.deprel) for w in example.words[1:]] == [
        (4, "nummod"),
        (2, "flat"),
        (1, "obj"),
    ]


def test_accuracy_on_dev(analyser, shared, monkeypatch):
    monkeypatch.syspath_prepend(BUILD)
    script, data = runpy.run_path(str(BUILD / "train_analyser.py")), shared / "data"
    scores = score_segmentation(analyser, data / script["DEV_TREEBANK"])
    scores |= score_analysis(analyser, script["load_dev"](data))
    floors = {"Tokens": 99.5, "Sentences": 93, "UPOS": 97.3, "Features": 89, "Lemmas": 96}
    floors |= {"LAS": 81, "Entities": 78}
    assert {name: scores[name] for name in floors if scores[name] < floors[name]} == {}
