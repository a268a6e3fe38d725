import bz2
from xml.sax.saxutils import escape

import pytest
from coreframe_eu.lexicons import small, wikipedia, wordnet

from coreframe import InputError
from coreframe.sieves import WordLists

PAGES = {
    "Zirrinta KE": """{{talde infotaula
| ezizena = ''Berdeak''<br/>[[Txantxangorri|Txantxangorriak]]}}
[[Fitxategi:a.jpg|thumb|Zelaia handia da]]
'''Zirrinta''' (1920an sortua)<ref>Hau ez da ezer.</ref> [[Tolosa]]ko futbol taldea da. Ona da.
== Historia ==
Kluba zaharra da.""",
    "Zirrinta Kirol Elkartea": "#BIRZUZENDU [[Zirrinta KE]]",
    "Ane Olano (idazlea)": "'''Ane Olano''' kazetaria eta itzultzaile gipuzkoarra izan zen.",
}


def dump():
    pages = "".join(
        f"<page><title>{title}</title><ns>0</ns><revision><text>{escape(text)}</text></revision></page>"
        for title, text in PAGES.items()
    )
    return bz2.compress(f'<mediawiki xmlns="urn:export">{pages}</mediawiki>'.encode())


def built(builder, folder, **sources):
    paths = [folder / name.replace("_", ".") for name in sources]
    for path, content in zip(paths, sources.values(), strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    builder(paths, folder / "list.txt")
    entries = WordLists(folder)["list"]
    return {word: list(entries.values(word)) for word in entries}


def test_a_dump_gives_definitions_nicknames_and_redirects(tmp_path):
    club = ["zirrinta ke", "talde|berde|txantxangorri", "tolosa"]
    assert built(wikipedia.build, tmp_path, pages_xml_bz2=dump()) == {
        "zirrinta ke": club,
        "zirrinta kirol elkartea": club,
        "ane olano": ["ane olano (idazlea)", "kazetari|itzultzaile|idazle", "idazlea"],
    }


def test_a_real_page(tmp_path, shared):
    page = (shared / "data/eu/wikipedia/euwiki-minidump.xml.bz2").read_bytes()
    assert "hiriburu" in built(wikipedia.build, tmp_path, pages_xml_bz2=page)["berlin"][1]


@pytest.mark.parametrize(
    ("builder", "sources", "words"),
    [
        (wikipedia.build, {"pages_xml_bz2": dump()[:-30]}, "not a whole dump"),
        (wikipedia.build, {"pages_pdf": "x"}, "unknown kind"),
        (wikipedia.build, {"towns_json": "{"}, "JSON list"),
        (wordnet.synonyms, {"net_tab": "just words"}, "too few columns"),
        (small.genders, {"people_csv": "a,b\n1,2"}, "hold nothing"),
    ],
)
def test_bad_sources_write_nothing(tmp_path, builder, sources, words):
    with pytest.raises(InputError, match=words):
        built(builder, tmp_path, **sources)
    assert not (tmp_path / "list.txt").exists()


def test_wordnet(tmp_path):
    net = "1-n\teus:lemma\tmediku\r\n1-n\teus:lemma\tsendagile\r\n2-n\teus:lemma\tpertsona\r\n"
    net = "\ufeff" + net + "3-v\teus:lemma\tjan\n3-v\teus:lemma\tirentsi\n"
    synonyms = built(wordnet.synonyms, tmp_path, net_tab=net)
    assert synonyms == {"mediku": ["sendagile"], "sendagile": ["mediku"]}
    above = built(wordnet.hypernyms, tmp_path, net_tab=net, up_tsv="1-n\t9-n\n9-n\t2-n")
    assert above == {"mediku": ["pertsona"], "sendagile": ["pertsona"]}
    classes = built(wordnet.classes, tmp_path, net_tab=net, class_tsv="2-n\tnoun.person")
    assert classes["pertsona"] == ["person"]


def test_a_name_of_both_genders_is_left_out(tmp_path):
    people = "itemLabel,sexua_edo_generoaLabel\nAne Olano,emakumezkoa\n"
    people += "Amaiur Olano,emakumezkoa\nAmaiur Ruiz,gizonezkoa\n"
    assert built(small.genders, tmp_path, people_csv=people) == {"ane": ["fem"]}


def test_an_unattested_demonym_is_left_out(tmp_path):
    table = "IT\tItalia\titaliar\twordlist\t0\nIT\tItalia\titalitar\t\t0\n"
    assert built(small.demonyms, tmp_path, demonyms_tsv=table) == {"italiar": ["italia"]}


def test_lists_merge(tmp_path):
    merged = built(small.merged, tmp_path, a_txt="# verbs\nesan\n", b_txt="Esan\naitortu")
    assert merged == {"aitortu": [], "esan": []}
