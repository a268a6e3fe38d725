"""What both shipped `default` pipelines must do with long texts and with text as people save it."""

import textwrap
import unicodedata
from functools import cache

import pytest

import coreframe

load = cache(coreframe.load)

OPENING_AND_END = {
    "eu": ("Garazi Zubimendi idazleak saria jaso du.", "Garazi Zubimendik agur esan du."),
    "hr": ("Dubravka Zelenić dobila je nagradu.", "Svi su čestitali Dubravki Zelenić."),
}


def example(language):
    return load(language).pack.example.read_text("utf-8")


def chains(document):
    def plain(mention):
        return coreframe.plain_form(" ".join(mention.text.split()))

    return [[plain(mention) for mention in chain] for chain in document.chains]


@pytest.mark.parametrize("language", ["eu", "hr"])
def test_a_name_on_the_first_page_connects_to_the_last(language):
    opening, end = OPENING_AND_END[language]
    text = "\n\n".join([opening, *[example(language)] * 40, end])
    [first] = [chain for chain in load(language)(text).chains if chain.mentions[0].begin == 0]
    assert first.mentions[-1].begin >= len(text) - len(end)
    assert len(first) == 2


@pytest.mark.parametrize(("language", "code_page"), [("eu", "cp1252"), ("hr", "cp1250")])
@pytest.mark.parametrize(
    ("retype", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n"), None),
        (lambda text: text, "utf-16"),
        (lambda text: unicodedata.normalize("NFD", text), "utf-8-sig"),
        (lambda text: text.replace("a ", "a\u00a0").replace("ra", "r\u00ada"), "utf-8"),
        (lambda text: "\n".join(textwrap.fill(line, 60) for line in text.split("\n")), "utf-8"),
    ],
    ids=["windows", "utf-16", "decomposed", "invisible", "wrapped"],
)
def test_a_saved_variant_gives_the_same_chains(
    cli, tmp_path, language, code_page, retype, encoding
):
    text = retype(example(language))
    (tmp_path / "NEWS.TXT").write_bytes(text.encode(encoding or code_page))
    assert cli("run", "--lang", language, "NEWS.TXT", "-o", "news.xmi").status == 0
    [document] = coreframe.read("news.xmi")
    assert document.text == text
    assert chains(document) == chains(load(language)(example(language)))
