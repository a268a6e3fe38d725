from pathlib import Path

import coreframe_eu
import pytest
from analysed import analysed
from coreframe_eu.describer import Describer

from coreframe.transducers import GrammarDetector

DETECTOR = GrammarDetector(Path(coreframe_eu.__file__).with_name("mentions.grammar"))

# Each sentence, then its mentions as text, kind, head, number and definiteness.
STRUCTURES = {
    "proper noun": (
        """Ane//PROPN/4/nsubj//PER Olano//PROPN/1/flat//+ medikua/mediku/NOUN/1/appos/Abs.sg
    + dator//VERB/0/root/Fin""",
        [("Ane Olano medikua", "name", "Olano", "Sing", "Def")],
    ),
    "pronoun": (
        "Haiek/haiek/DET/2/nsubj/Abs.pl datoz//VERB/0/root/Fin",
        [("Haiek", "pronoun", "Haiek", "Plur", "Def")],
    ),
    "determiner is no pronoun": (
        "Etxe//NOUN/3/nsubj hori//DET/1/det/Abs.sg dago//VERB/0/root/Fin",
        [("Etxe hori", "nominal", "Etxe", "Sing", "Def")],
    ),
    "possessive": (
        "Nire/ni/PRON/2/nmod/Gen ama//NOUN/3/nsubj/Abs.sg dator//VERB/0/root/Fin",
        [
            ("Nire ama", "nominal", "ama", "Sing", "Def"),
            ("Nire", "possessive", "Nire", "Sing", "Def"),
        ],
    ),
    "verbal noun": (
        "Ogia/ogi/NOUN/2/obj/Abs.sg erostea/erosi/VERB/3/ccomp/Abs.sg ahaztu//VERB/0/root",
        [
            ("Ogia erostea", "verbal", "erostea", "Sing", "Def"),
            ("Ogia", "nominal", "Ogia", "Sing", "Def"),
        ],
    ),
    "postposition": (
        "Legearen/lege/NOUN/3/obl/Gen.sg aurka//ADP/1/case daude//VERB/0/root/Fin",
        [("Legearen", "nominal", "Legearen", "Sing", "Def")],
    ),
    "relative clause": (
        """Anek/Ane/PROPN/2/nsubj/Erg.sg erosi//VERB/4/acl duen//AUX/2/aux/Fin
    + autoa/auto/NOUN/5/nsubj/Abs.sg dator//VERB/0/root/Fin""",
        [
            ("Anek erosi duen autoa", "nominal", "autoa", "Sing", "Def"),
            ("Anek", "name", "Anek", "Sing", "Def"),
        ],
    ),
    "ellipsis": (
        """Berandu//ADV/2/advmod iritsi//VERB/4/nsubj zirenek/izan/AUX/2/aux/Erg.pl.Fin
    + ordaindu//VERB/0/root""",
        [("Berandu iritsi zirenek", "ellipsis", "zirenek", "Plur", "Def")],
    ),
    "coordination": (
        """Ogia/ogi/NOUN/4/obj/Abs.sg eta//CCONJ/3/cc gazta//NOUN/1/conj/Abs.sg
    + dakar//VERB/0/root/Fin""",
        [
            ("Ogia eta gazta", "coordination", "gazta", "Plur", "Def"),
            ("Ogia", "nominal", "Ogia", "Sing", "Def"),
            ("gazta", "nominal", "gazta", "Sing", "Def"),
        ],
    ),
    "place adverb, but no time adverb": (
        "Gaur//ADV/3/advmod han//ADV/3/advmod daude//VERB/0/root/Fin",
        [("han", "adverb", "han", "", "")],
    ),
    "common noun, but no compound part or idiom": (
        """Sagar//NOUN/2/nmod zuku//NOUN/5/obj bat//NUM/2/nummod/Abs behar//NOUN/5/compound
    + du//VERB/0/root/Fin""",
        [("Sagar zuku bat", "nominal", "zuku", "Sing", "Ind")],
    ),
    "a name in -ko, but no common noun in -ko": (
        """Tolosako/Tolosa/PROPN/3/nmod/Loc.sg/LOC goizeko/goiz/NOUN/3/nmod/Loc.sg
    + trena/tren/NOUN/4/nsubj/Abs.sg dator//VERB/0/root/Fin""",
        [
            ("Tolosako goizeko trena", "nominal", "trena", "Sing", "Def"),
            ("Tolosako", "name", "Tolosako", "Sing", "Def"),
        ],
    ),
}


@pytest.mark.parametrize("structure", STRUCTURES)
def test_structure(structure):
    source, expected = STRUCTURES[structure]
    document = analysed(source)
    DETECTOR.process(document)
    Describer().process(document)
    found = [(m.text, m.kind, m.head.form, m.number, m.definite) for m in document.mentions]
    assert found == expected
