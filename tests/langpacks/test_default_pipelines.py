"""What both shipped `default` pipelines must do with long texts and with text as people save it."""

import textwrap
import unicodedata
from functools import cache

import numpy as np
import pytest

import coreframe
from coreframe.evaluation import Scoring, evaluate, respond
from coreframe.evaluation.links import response_links

load = cache(coreframe.load)

NAMES = {
    "eu": [
        ("Zubimendi", "Garazi Zubimendi idazleak saria jaso du.", "Zubimendik agur esan du."),
        ("KZL", "KZLk greba deitu du.", "Gobernuak KZLri erantzun dio."),
    ],
    "hr": [
        ("Zelenić", "Dubravka Zelenić dobila je nagradu.", "Svi su čestitali Dubravki Zelenić."),
        ("Trnjev", "Sastanak je održan u Trnjevcu.", "Ljudi su otišli u Trnjevac."),
        ("KZL", "Štrajk je najavio KZL.", "Vlada je odgovorila KZL-u."),
    ],
}


def example(language):
    return load(language).pack.example.read_text("utf-8")


def chains(document):
    def plain(mention):
        return coreframe.plain_form(" ".join(mention.text.split()))

    return [[plain(mention) for mention in chain] for chain in document.chains]


@pytest.mark.parametrize("language", ["eu", "hr"])
def test_a_name_on_the_first_page_connects_to_the_last(language):
    names, openings, ends = zip(*NAMES[language], strict=True)
    text = "\n\n".join([*openings, *[example(language)] * 40, *ends])
    # Below this score, "the company" in the filler may be taken for one of the names.
    document = load(language)(text, min_score=0.6)
    by_default = load(language)(text)
    for name in names:
        first, last = [m for chain in by_default.chains for m in chain if name in m.text]
        assert last.link.antecedent is first
        [chain] = [c for c in document.chains if any(name in mention.text for mention in c)]
        assert [name in mention.text for mention in chain] == [True, True]


@pytest.mark.parametrize("language", ["eu", "hr"])
def test_a_high_score_says_how_often_a_link_is_right(language, shared):
    keys = list(coreframe.read(shared / "data" / language / "coref" / "dev.conllu"))
    evaluation = evaluate(keys, respond(load(language), keys), Scoring(zeros="drop"))
    judged = [
        (link.score, comparison.corefer(link.anaphor, link.antecedent))
        for comparison in evaluation.comparisons
        for link in response_links(comparison)
        if 0.6 <= link.score < 0.95
    ]
    stated, right = np.mean(judged, axis=0)
    assert stated == pytest.approx(right, abs=0.05)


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
