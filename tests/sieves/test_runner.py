import re

import pytest
from analysed import analysed, links

from coreframe import UsageError
from coreframe.sieves import Sieve, SieveRunner, WordLists
from coreframe.ud import Describer

ANA = "[ Ana//PROPN/2/nsubj/Sing.Fem ] saw//VERB/0/root [ Eva//PROPN/2/obj/Sing.Fem ]\n"
SHE = "[ she//PRON/2/nsubj/Sing.Fem.3 ] left//VERB/0/root\n"
RAIN = "rains//VERB/0/root\n"


class Anything(Sieve):
    """Links each mention to its first candidate, which shows the order."""


def run(source, *sieves, words=None):
    return links(source, Describer(words), SieveRunner(sieves, words))


def test_a_pronoun_prefers_the_subject_or_the_nearest():
    assert run(ANA + SHE, "pronouns") == [("she", "Ana")]
    assert run(ANA + SHE, {"use": "pronouns", "order": "nearest"}) == [("she", "Eva")]


def test_a_noun_reads_earlier_sentences_from_the_right_and_its_own_from_the_left():
    source = "[ a//NOUN/4/nsubj ] [ b//NOUN/4/obj ] [ c//NOUN/4/obl ] v//VERB\n[ d//NOUN ]"
    assert run(source, f"{__name__}:Anything") == [("b", "a"), ("c", "a"), ("d", "c")]


def test_pronouns_need_agreement_and_reach():
    assert run(ANA + SHE.replace("Fem", "Masc"), "pronouns") == []
    assert run(ANA + RAIN * 2 + SHE, "pronouns") == [("she", "Ana")]
    assert run(ANA + RAIN * 3 + SHE, "pronouns") == []


def test_only_a_reflexive_takes_its_own_subject():
    source = "[ Ana//PROPN/2/nsubj/Sing ] saw//VERB/0/root [ her//PRON/2/obj/Sing.3{} ]"
    assert run(source.format(""), "pronouns") == []
    assert run(source.format(".Reflex=Yes"), "pronouns") == [("her", "Ana")]


def test_a_relative_pronoun_takes_its_noun():
    source = "[ men//NOUN/0/root [ who//PRON/3/nsubj/PronType=Rel ] sing//VERB/1/acl:relcl ]"
    assert run(source, "precise_constructs") == [("who", "men who sing")]


def test_what_one_mention_knows_holds_for_its_entity():
    source = "[ Kim//PROPN ]\n" + SHE + SHE.replace("she", "he").replace("Fem", "Masc")
    assert run(source, "pronouns") == [("she", "Kim")]


def test_a_pronoun_with_a_gender_prefers_a_candidate_known_to_have_it():
    door = "[ door//NOUN/2/nsubj/Sing ] hit//VERB/0/root [ Eva//PROPN/2/obj/Sing.Fem ]\n"
    assert run(door + SHE, "pronouns") == [("she", "Eva")]


def test_a_name_connects_across_a_book():
    filler = "".join(f"[ n{number}//NOUN ]\n" for number in range(2000))
    source = "[ Ana//PROPN/0/root Ruiz//PROPN/1/flat ]\n" + filler + "[ Ruiz//PROPN ]"
    assert links(source, Describer(), SieveRunner()) == [("Ruiz", "Ana Ruiz")]


def test_two_given_chains_stay_apart():
    document = analysed("[ Ana//PROPN ]\n" * 5)
    document.fixed = [document.mentions[:2], document.mentions[2:4]]
    Describer().process(document)
    SieveRunner().process(document)
    assert [link.anaphor for link in document.links] == [document.mentions[4]]


def test_stages_stop_after_each_sieve():
    stages = SieveRunner(["exact_string", "pronouns"]).stages()
    counts = [(name, len(links(ANA + ANA + SHE, Describer(), cut))) for name, cut in stages]
    assert counts == [("exact_string", 2), ("pronouns", 3)]


def test_links_carry_their_sieve_and_score():
    document = analysed(ANA)
    SieveRunner([{"use": f"{__name__}:Anything", "score": 0.25}]).process(document)
    assert [(link.source, link.score) for link in document.links] == [("anything", 0.25)]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("pronuons", "choose from: speaker"),
        ("absent.module:Sieve", "cannot import"),
        ("pathlib:Path", "is not a sieve"),
        ({"reach": 2}, "names no sieve"),
        ({"use": "pronouns", "raech": 2}, "choose from: reach"),
        ({"use": "pronouns", "reach": "far"}, "whole number"),
        ({"use": "pronouns", "order": "random"}, "syntactic, nearest"),
        ({"use": "pronouns", "score": 7}, "from 0 to 1"),
    ],
)
def test_wrong_entries(entry, words):
    with pytest.raises(UsageError, match=re.escape(words)):
        SieveRunner([entry])


def test_word_lists_join_and_read_as_people_save_them(tmp_path):
    (tmp_path / "genders.txt").write_bytes("\ufeff# names\r\nJose\u0301\tMasc \r\n\r\n".encode())
    (tmp_path / "genders.mine.txt").write_text("Ana\tFem")
    genders = WordLists(tmp_path)["genders"]
    assert {name: list(genders.values(name)) for name in genders} == {
        "josé": ["masc"],
        "ana": ["fem"],
    }


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"# version 9\nx", "version 9"),
        (b"#\nAna Fem", "line 2: has no tab"),
        ("José".encode("cp1252"), "UTF-8"),
    ],
)
def test_unreadable_word_lists(tmp_path, content, words):
    (tmp_path / "genders.txt").write_bytes(content)
    with pytest.raises(UsageError, match=rf"genders\.txt.*{words}"):
        WordLists(tmp_path)["genders"]
