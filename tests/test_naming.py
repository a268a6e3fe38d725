import pytest
from marked import conllu

import coreframe
from coreframe import Chain, Kind
from coreframe.naming import ChainNamer

SHE = ("nju on PRON _ Case=Acc 0 root", Kind.PRONOUN)
SURNAME = ("Horvatu Horvat PROPN _ Case=Dat 0 root", Kind.NAME)
TITLED = (
    "ravnateljem ravnatelj NOUN _ Case=Ins 0 root"
    " / Markom Marko PROPN _ Case=Ins 1 flat _ NER=B-PER"
    " / Horvatom Horvat PROPN _ Case=Ins 1 flat _ NER=I-PER",
    Kind.NAME,
)
AGREEING = ("Nove nov ADJ _ Case=Gen 2 amod / banke banka NOUN _ Case=Gen 0 root", Kind.NAME)
NOMINATIVE = ("Nova nov ADJ _ Case=Nom 2 amod / banka banka NOUN _ Case=Nom 0 root", Kind.NAME)
SUFFIXED = ("Herri herri NOUN _ _ 2 compound / Eskolak eskola NOUN _ Case=Erg 0 root", Kind.NAME)
ARTICLE = ("Goi goi NOUN _ _ 2 compound / Batzordea batzorde NOUN _ Case=Abs 0 root", Kind.NAME)
NOUN = ("banku banka NOUN _ Case=Acc 0 root", Kind.NOMINAL)


@pytest.mark.parametrize(
    ("mentions", "name"),
    [
        ([SHE], "nju"),
        ([SHE, NOUN], "banku"),
        ([NOUN, SURNAME], "Horvat"),
        ([SURNAME, TITLED], "Marko Horvat"),
        ([AGREEING], "Nove banke"),
        ([AGREEING, NOMINATIVE], "Nova banka"),
        ([SUFFIXED], "Herri Eskola"),
        ([ARTICLE], "Goi Batzordea"),
    ],
)
def test_the_fullest_name_in_its_dictionary_form(tmp_path, mentions, name):
    (tmp_path / "in.conllu").write_text(conllu(*(rows for rows, _ in mentions)))
    [document] = coreframe.read(tmp_path / "in.conllu")
    chain = Chain([document.mention(sentence.tokens) for sentence in document.sentences])
    for mention, (_, kind) in zip(chain, mentions, strict=True):
        mention.kind = kind
    assert ChainNamer(document).name(chain) == name
