"""The rule-based detector and the describer, on trees given here."""

import pytest
from coreframe_hr.features.stemming import root, stem
from coreframe_hr.mentions import Describer, Detector
from coreframe_hr.wordnet import WordNet, build
from marked import conllu

import coreframe
from coreframe import Kind

MINISTER = (
    "Ministar ministar NOUN _ Case=Nom|Gender=Masc|Number=Sing 9 nsubj"
    " / prometa promet NOUN _ Case=Gen 1 nmod"
    " / Ivo Ivo PROPN _ Case=Nom 1 flat _ NER=B-PER"
    " / , , PUNCT _ _ 6 punct"
    " / koji koji DET _ Gender=Masc|Number=Sing 6 nsubj"
    " / putuje putovati VERB _ _ 1 acl"
    " / , , PUNCT _ _ 6 punct"
    " / se sebe PRON _ Reflex=Yes 9 expl"
    " / javio javiti VERB _ _ 0 root"
    " / iz iz ADP _ _ 12 case"
    " / njezina njezin DET _ Gender=Masc|Number=Sing|Poss=Yes 12 det"
    " / ureda ured NOUN _ Case=Gen 9 obl"
    " / u u ADP _ _ 14 case"
    " / Splitu Split PROPN _ Case=Loc 12 nmod _ NER=B-LOC"
)
FRIENDS = (
    "Anina Anin ADJ _ Poss=Yes 2 amod"
    " / sestra sestra NOUN _ Number=Sing 6 nsubj"
    " / i i CCONJ _ _ 4 cc"
    " / brat brat NOUN _ Number=Sing 2 conj"
    " / ga on PRON _ Gender=Masc|Number=Sing 6 obj"
    " / vole voljeti VERB _ _ 0 root"
    " / , , PUNCT _ _ 9 punct"
    " / svoga svoj DET _ Poss=Yes 9 det"
    " / psa pas NOUN _ Number=Sing 5 appos"
)


def mentions_of(sentence, tmp_path):
    (path := tmp_path / "a.conllu").write_text(conllu(sentence), "utf-8")
    (document,) = coreframe.read(path)
    Detector().process(document)
    Describer().process(document)
    return {mention.text: mention for mention in document.mentions}


def test_a_phrase_has_its_modifiers_but_not_its_preposition_or_relative_clause(tmp_path):
    assert {text: m.kind for text, m in mentions_of(MINISTER, tmp_path).items()} == {
        "Ministar prometa Ivo": Kind.NAME,
        "prometa": Kind.NOMINAL,
        "koji": Kind.RELATIVE,
        "njezina": Kind.POSSESSIVE,
        "njezina ureda u Splitu": Kind.NOMINAL,
        "Splitu": Kind.NAME,
    }


def test_a_possessive_describes_the_owner(tmp_path):
    assert mentions_of(MINISTER, tmp_path)["njezina"].gender == "Fem"


def test_coordinations_clitics_possessive_adjectives_and_appositions(tmp_path):
    found = mentions_of(FRIENDS, tmp_path)
    both = "Anina sestra i brat"
    assert set(found) == {"Anina", "Anina sestra", both, "brat", "ga", "svoga", "svoga psa"}
    assert (found[both].kind, found[both].number) == (Kind.COORDINATION, "Plur")


def test_inflected_forms_share_a_stem():
    assert stem("Vladom") == stem("vlade") != stem("vlaka")


@pytest.mark.parametrize(
    ("owner", "adjective"), [("Perić", "Perićev"), ("HDZ", "HDZ-ov"), ("Vesna", "Vesnin")]
)
def test_a_possessive_adjective_has_its_owners_root(owner, adjective):
    possessive = coreframe.Features.parse("Poss=Yes")
    name = coreframe.Token(0, 1, owner, owner, "PROPN")
    assert root(coreframe.Token(0, 1, adjective, adjective, "ADJ", feats=possessive)) == root(name)


def test_the_wordnet_lexicon_has_classes_and_hypernyms(tmp_path):
    contents = {
        "lemmas": "1-n\thrv:lemma\tZadar\n2-n\thrv:lemma\tgrad\n",
        "classes": "1-n\tnoun.location\n2-n\tnoun.location\n",
        "instances": "1-n\t2-n\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_text(content)
    build([tmp_path / name for name in contents], tmp_path / "built")
    assert WordNet(tmp_path / "built").sense("zadar") == ("location", [1], [2])
