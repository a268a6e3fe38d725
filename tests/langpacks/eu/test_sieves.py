"""For each sieve, what it links and what it must not."""

import pytest
from analysed import links
from coreframe_eu.describer import Describer
from coreframe_eu.sieves import PAPER_ORDER, Sieves

ZUBIA = "[ zubia/zubi/NOUN/0/root/Abs.sg ]"
ZUBI_ZAHARRA = "[ zubi//NOUN/0/root zaharra/zahar/ADJ/1/amod/Abs.sg ]"
ZUBI_BERRIA = "[ zubi//NOUN/0/root berria/berri/ADJ/1/amod/Abs.sg ]"
ERORI_DEN_ZUBIA = "[ erori//VERB/3/acl den/izan/AUX/1/aux/Fin zubia/zubi/NOUN/0/root/Abs.sg ]"
ANE_OLANO = "[ Ane//PROPN/0/root//PER Olano//PROPN/1/flat/Abs.sg/+ ]"
MEDIKUA = "[ Ane//PROPN/0/root//PER Olano//PROPN/1/flat//+ medikua/mediku/NOUN/1/appos/Abs.sg ]"
HURA = "[ hura//DET/0/root/Abs.sg ]"
OSASUNA = "[ Osasunak/Osasuna/PROPN/0/root/Erg.sg/ORG ]"
BATZORDEA = """[ Herri//NOUN/3/nmod//ORG Lanen/lan/NOUN/3/nmod/Gen.pl/+
    + Batzordea/batzorde/NOUN/0/root/Abs.sg/+ ]"""
BIKOTEA = "[ Ane//PROPN/0/root/Abs.sg eta//CCONJ/3/cc Jon//PROPN/1/conj/Abs.sg ]"
PAUSE = "bai//INTJ/0/root"


def quoted(pronoun, verb):
    return f"""«//PUNCT/3/punct [ {pronoun}//PRON/3/nsubj ] joan//VERB/5/ccomp »//PUNCT/3/punct
    + {verb}//VERB/0/root [ Anek/Ane/PROPN/5/nsubj/Erg.sg/PER ]"""


def copula(predicate):
    return f"[ Ane//PROPN/2/nsubj/Abs.sg/PER ] [ {predicate} ] da/izan/AUX/2/cop/Fin"


def elided(number):
    return f"""[ sagarrak/sagar/NOUN/2/nsubj/Abs.pl ] [ etxekoak/etxe/NOUN/0/root/Erg.{number} ]"""


LINKED = [
    ("speaker", [quoted("ni", "esan")], ("Anek", "ni")),
    ("speaker", ["[ guk/gu/PRON ]", "[ guri/gu/PRON ]"], ("guri", "guk")),
    ("exact_morphology", [ZUBIA, "[ zubian/zubi/NOUN/0/root/Ine.sg ]"], ("zubian", "zubia")),
    (
        "exact_morphology",
        ["[ Olano//PROPN/0/root/Abs.sg ]", "[ Olanori/Olanor/PROPN/0/root/Dat.sg ]"],
        ("Olanori", "Olano"),
    ),
    ("relaxed_string", [ZUBIA, ERORI_DEN_ZUBIA], ("erori den zubia", "zubia")),
    (
        "precise_constructs",
        ["[ Ane//PROPN/0/root/Abs.sg ] ,//PUNCT/3/punct [ alkatea/alkate/NOUN/1/appos/Abs.sg ]"],
        ("alkatea", "Ane"),
    ),
    ("precise_constructs", [copula("alkatea/alkate/NOUN/0/root/Abs.sg")], ("alkatea", "Ane")),
    (
        "precise_constructs",
        [BATZORDEA, "[ HLBri/HLB/PROPN/0/root/Dat.sg/ORG ]"],
        ("HLBri", "Herri Lanen Batzordea"),
    ),
    (
        "precise_constructs",
        ["[ Italia//PROPN/0/root/Abs.sg/LOC ]", "[ italiarrek/italiar/NOUN/0/root/Erg.pl ]"],
        ("italiarrek", "Italia"),
    ),
    ("strict_head_a", [ZUBI_ZAHARRA, ZUBIA], ("zubia", "zubi zaharra")),
    ("strict_head_b", [ZUBI_ZAHARRA, ZUBIA], ("zubia", "zubi zaharra")),
    ("strict_head_c", [ZUBIA, ERORI_DEN_ZUBIA], ("erori den zubia", "zubia")),
    (
        "proper_head",
        ["[ Olanok/Olano/PROPN/0/root/Erg.sg/PER ]", MEDIKUA],
        ("Ane Olano medikua", "Olanok"),
    ),
    (
        "relaxed_head",
        [MEDIKUA, "[ medikuak/mediku/NOUN/0/root/Erg.sg ]"],
        ("medikuak", "Ane Olano medikua"),
    ),
    ("pronouns", [ANE_OLANO, ZUBIA, PAUSE, HURA], ("hura", "zubia")),
    ("pronouns", ["[ Tolosa//PROPN/0/root/Abs.sg/LOC ]", ZUBIA, "[ han//ADV ]"], ("han", "Tolosa")),
    ("ellipsis", [elided("pl")], ("etxekoak", "sagarrak")),
    (
        "ellipsis",
        ["[ Anek//PROPN/2/nsubj/Erg.sg ] [ ile//NOUN/0/root luzekoa/luze/ADJ/2/amod/Abs.sg ]"],
        ("ile luzekoa", "Anek"),
    ),
    ("wiki_alias", [OSASUNA, "[ taldea/talde/NOUN/0/root/Abs.sg ]"], ("taldea", "Osasunak")),
    (
        "wiki_alias",
        ["[ EAJ//PROPN/0/root/Abs.sg/ORG ]", "[ PNVk/PNV/PROPN/0/root/Erg.sg/ORG ]"],
        ("PNVk", "EAJ"),
    ),
    (
        "synonymy",
        ["[ medikua/mediku/NOUN/0/root/Abs.sg ]", "[ sendagileak/sendagile/NOUN/0/root/Erg.sg ]"],
        ("sendagileak", "medikua"),
    ),
    (
        "counted_coordination",
        [BIKOTEA, "[ bi//NUM/2/nummod lagunak/lagun/NOUN/0/root/Abs.pl ]"],
        ("bi lagunak", "Ane eta Jon"),
    ),
]

APART = [
    ("speaker", [quoted("ni", "jan")]),
    ("speaker", [quoted("gu", "esan")]),
    ("speaker", [quoted("zu", "esan")]),
    ("speaker", ["[ guk/gu/PRON ]", quoted("gu", "esan")]),
    ("exact_morphology", [ZUBIA, "[ zubiak/zubi/NOUN/0/root/Abs.pl ]"]),
    ("exact_morphology", [ZUBIA, "[ zubitan/zubi/NOUN/0/root/Ine.Ind ]"]),
    ("exact_morphology", [HURA, HURA]),
    ("exact_morphology", ["[ hari//NOUN ]", "[ harri//NOUN ]"]),
    ("exact_morphology", ["[ Mirra//PROPN ]", "[ Miren//PROPN ]"]),
    ("relaxed_string", [ZUBIA, ZUBI_BERRIA]),
    ("relaxed_string", [ERORI_DEN_ZUBIA, ERORI_DEN_ZUBIA.replace("erori", "ireki")]),
    ("precise_constructs", [copula("alaia/alai/ADJ/0/root/Abs.sg")]),
    ("precise_constructs", [copula("etxean/etxe/NOUN/0/root/Ine.sg")]),
    ("precise_constructs", [BATZORDEA, "[ HBri/HB/PROPN/0/root/Dat.sg/ORG ]"]),
    (
        "precise_constructs",
        ["[ Italia//PROPN/0/root/Abs.sg/LOC ]", "[ italiarra/italiar/NOUN/0/root/Abs.sg ]"],
    ),
    ("strict_head_a", [ZUBI_ZAHARRA, ZUBI_BERRIA]),
    ("strict_head_a", [ZUBIA, ERORI_DEN_ZUBIA]),
    ("strict_head_b", [ZUBIA, ERORI_DEN_ZUBIA]),
    ("strict_head_c", [ZUBI_ZAHARRA, ZUBI_BERRIA]),
    ("strict_head_c", ["[ [ zubiko/zubi/NOUN/2/nmod/Loc.sg ] zubia/zubi/NOUN/0/root/Abs.sg ]"]),
    ("proper_head", [ANE_OLANO, ANE_OLANO.replace("Ane", "Jon")]),
    (
        "proper_head",
        [
            "[ Tolosa//PROPN/0/root/Abs.sg/LOC ]",
            "[ Tolosa//PROPN/2/nmod//LOC iparraldean/iparralde/NOUN/0/root/Ine.sg ]",
        ],
    ),
    ("relaxed_head", [MEDIKUA, "[ mediku//NOUN/0/root berria/berri/ADJ/1/amod/Abs.sg ]"]),
    ("pronouns", [ZUBIA, PAUSE, PAUSE, HURA]),
    ("pronouns", [ZUBIA, "[ haiek//DET/0/root/Abs.pl ]"]),
    ("pronouns", ["[ zubi//NOUN/0/root bat//NUM/1/nummod/Abs ]", HURA]),
    ("ellipsis", [elided("sg")]),
    (
        "ellipsis",
        ["[ sagarrak/sagar/NOUN/0/nsubj/Abs.pl ]", "[ etxekoak/etxe/NOUN/0/root/Abs.pl ]"],
    ),
    ("wiki_alias", [OSASUNA, ZUBIA]),
    ("wiki_alias", [OSASUNA, "[ talde//NOUN/0/root bat//NUM/1/nummod/Abs ]"]),
    ("synonymy", ["[ medikua/mediku/NOUN/0/root/Abs.sg ]", ZUBIA]),
    (
        "synonymy",
        ["[ medikua/mediku/NOUN/0/root/Abs.sg ]", "[ sendagileek/sendagile/NOUN/0/root/Erg.pl ]"],
    ),
    ("counted_coordination", [BIKOTEA, "[ hiru//NUM/2/nummod lagunak/lagun/NOUN/0/root/Abs.pl ]"]),
]


def run(sentences, *sieves, **options):
    return links("\n".join(sentences), Describer(), Sieves(sieves, **options))


@pytest.mark.parametrize(("sieve", "sentences", "link"), LINKED)
def test_links(sieve, sentences, link):
    assert run(sentences, sieve) == [link]


@pytest.mark.parametrize(("sieve", "sentences"), APART)
def test_keeps_apart(sieve, sentences):
    assert run(sentences, sieve) == []


def test_each_of_the_thirteen_is_tested_both_ways():
    assert len(PAPER_ORDER) == 13
    assert set(PAPER_ORDER) <= {case[0] for case in LINKED} & {case[0] for case in APART}


def test_a_speaker_keeps_the_floor():
    second = "«//PUNCT/3/punct [ nik/ni/PRON/3/nsubj ] dakit//VERB/0/root »//PUNCT/3/punct"
    assert run([quoted("ni", "esan"), second], "speaker") == [("Anek", "ni"), ("nik", "Anek")]


def test_a_speaker_named_after_the_quotation_still_finds_its_antecedent():
    sentences = ["[ Ane//PROPN/0/root/Abs.sg/PER ]", quoted("ni", "esan")]
    assert run(sentences, "speaker", "proper_head") == [("Anek", "ni"), ("Anek", "Ane")]


def test_word_forms_miss_a_declined_name():
    sentences = [ANE_OLANO, "[ Olanok/Olano/PROPN/0/root/Erg.sg/PER ]"]
    assert run(sentences, "proper_head") == [("Olanok", "Ane Olano")]
    assert run(sentences, "proper_head", compare="forms") == []


@pytest.mark.parametrize(("context", "noun"), [("ur", "ibaia"), ("gol", "taldea")])
def test_context_chooses_among_a_users_own_entries(tmp_path, context, noun):
    (tmp_path / "wikipedia.txt").write_text(
        "Zirrinta\tZirrinta (ibaia)\tibai\tur\nZirrinta\tZirrinta (taldea)\ttalde\tgol\n"
    )
    sentences = [
        f"[ Zirrinta//PROPN/0/root/Abs.sg ] {context}//NOUN/1/nmod",
        "[ ibaia/ibai/NOUN/0/root/Abs.sg ]",
        "[ taldea/talde/NOUN/0/root/Abs.sg ]",
    ]
    assert run(sentences, "wiki_alias", extra_words=tmp_path) == [(noun, "Zirrinta")]
