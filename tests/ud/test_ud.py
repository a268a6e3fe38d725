from analysed import analysed, detected

from coreframe import Kind
from coreframe.ud import Describer, Detector

SENTENCE = """Ana//PROPN/2/nsubj//PER met//VERB/0/root her//PRON/4/nmod:poss aunt//NOUN/2/obj
    + and//CCONJ/7/cc the//DET/7/det mayor//NOUN/4/conj of//ADP/9/case York//PROPN/7/nmod"""


def test_nested_phrases_without_features():
    assert detected(SENTENCE, Detector()) == [
        "Ana",
        "her aunt and the mayor of York",
        "her aunt",
        "her",
        "the mayor of York",
        "York",
    ]


def test_a_predicate_leaves_out_its_subject_and_an_expletive_is_no_mention():
    source = "it//PRON/4/expl is//AUX/4/cop a//DET/4/det pity//NOUN/0/root"
    assert detected(source, Detector()) == ["a pity"]


def test_word_lists_stand_in_for_features(tmp_path):
    (tmp_path / "pronouns.txt").write_text("her\t3\tSing\tFem\n")
    (tmp_path / "genders.txt").write_text("Ana\tFem\n")
    document = analysed(SENTENCE)
    Detector().process(document)
    Describer(tmp_path).process(document)
    described = [(m.kind, m.head.form, m.number, m.gender) for m in document.mentions[:4]]
    assert described == [
        (Kind.NAME, "Ana", "Sing", "Fem"),
        (Kind.COORDINATION, "aunt", "Plur", ""),
        (Kind.NOMINAL, "aunt", "", ""),
        (Kind.POSSESSIVE, "her", "Sing", "Fem"),
    ]
    assert document.mentions[0].entity_type == "PER"


def test_a_possessive_determiner_does_not_take_the_number_of_its_noun():
    document = analysed("[ sus//DET/2/det/Plur.3.Poss=Yes ] libros//NOUN/0/root/Plur")
    Describer().process(document)
    assert (document.mentions[0].kind, document.mentions[0].number) == (Kind.POSSESSIVE, "")
