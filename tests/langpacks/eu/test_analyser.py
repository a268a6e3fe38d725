import runpy
from pathlib import Path

import pytest
from coreframe_eu.analyser import Analyser

from coreframe import Document
from coreframe.analysis.training import Example, Word, score_analysis, score_segmentation

BUILD = Path(__file__).parents[3] / "langpacks/eu/build"


@pytest.fixture(scope="module")
def analyser():
    return Analyser()


@pytest.fixture(scope="module")
def converter():
    return runpy.run_path(str(BUILD / "convert_ud1.py"))


def test_sentence(analyser):
    document = Document("Alkateak liburu berria aurkeztu du Donostian.")
    analyser.process(document)
    assert [(t.lemma, t.upos, t.feats.get("Case"), t.deprel) for t in document.tokens] == [
        ("alkate", "NOUN", "Erg", "nsubj"),
        ("liburu", "NOUN", None, "obj"),
        ("berri", "ADJ", "Abs", "amod"),
        ("aurkeztu", "VERB", None, "root"),
        ("edun", "AUX", None, "aux"),
        ("Donostia", "PROPN", "Ine", "obl"),
        (".", "PUNCT", None, "punct"),
    ]


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("Zubia [2019ko martxoaren 4an] ireki zuten.", "DATE"),
        ("Zubia [XIX. mendean] egin zuten.", "DATE"),
        ("Zubia [1987an] egin zuten.", "DATE"),
        ("Azoka [ostiralean] izango da.", "DATE"),
        ("Trena [18:45ean] iritsiko da.", "TIME"),
        ("Zubiak [hogeita bost milioi euro] balio du.", "MONEY"),
        ("Zubiak [2000 euro] balio du.", "MONEY"),
        ("Salmentak [%3,5] igo dira.", "PERCENT"),
        ("Salmentak [ehuneko hamar] igo dira.", "PERCENT"),
        ("Etxeak [90 metro koadro] ditu.", "QUANTITY"),
        ("Plazan 2000 lagun bildu ziren.", None),
        ("Bi lagun etorri dira.", None),
    ],
)
def test_dates_and_amounts(analyser, marked, label):
    document = Document(marked.replace("[", "").replace("]", ""))
    analyser.process(document)
    expected = [(marked.index("["), marked.index("]") - 1, label)] if label else []
    amounts = [e for e in document.entities if e.label not in ("PER", "ORG", "LOC", "MISC")]
    assert [(e.begin, e.end, e.label) for e in amounts] == expected


@pytest.mark.parametrize(
    ("text", "sentences"),
    [("Hau esan du: Gaur ez.", 2), ("Hau esan du: gaur ez.", 1), ("HAU ESAN DU: GAUR EZ.", 1)],
)
def test_colon_ends_a_sentence_only_before_a_telling_capital(analyser, text, sentences):
    document = Document(text)
    analyser.process(document)
    assert len(document.sentences) == sentences


def test_converter_moves_conjunctions_and_renames(converter):
    rows = [
        ("Gaur", "NOUN", 6, "nmod"),
        (",", "PUNCT", 6, "punct"),
        ("ogia", "NOUN", 6, "dobj"),
        ("eta", "CONJ", 3, "cc"),
        ("ura", "NOUN", 3, "conj"),
        ("dakar", "VERB", 0, "root"),
    ]
    example = Example([Word(form, form, upos, head=h, deprel=d) for form, upos, h, d in rows])
    converter["convert"](example)
    assert [(word.head, word.deprel) for word in example.words] == [
        *((6, "obl"), (1, "punct"), (6, "obj"), (5, "cc"), (3, "conj"), (0, "root"))
    ]
    assert (example.words[3].upos, example.words[5].feats) == ("CCONJ", "VerbForm=Fin")


def test_converter_agrees_with_the_official_release(converter, shared):
    scores = converter["score"](shared / "data")
    assert scores["Unconverted"]["LAS"] < 75
    assert min(scores["Converted"].values()) > 98.5


def test_accuracy_on_dev(analyser, shared, monkeypatch):
    monkeypatch.syspath_prepend(BUILD)
    script, data = runpy.run_path(str(BUILD / "train_analyser.py")), shared / "data"
    scores = score_segmentation(analyser, data / script["DEV_TREEBANK"])
    scores |= score_analysis(analyser, script["load_dev"](data))
    floors = {"Tokens": 99.5, "Sentences": 97, "UPOS": 94, "Features": 85, "Lemmas": 95}
    floors |= {"LAS": 76, "Entities": 70}
    assert {name: scores[name] for name in floors if scores[name] < floors[name]} == {}
