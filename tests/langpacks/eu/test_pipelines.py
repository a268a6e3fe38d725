"""The shipped pipelines from raw text, and training."""

import tomllib

import pytest
from coreframe_eu import pack
from coreframe_eu.selection import ScoredDetector
from marked import marked

import coreframe
from coreframe import UsageError
from coreframe.evaluation import evaluate, respond

NEWS = """[1 Miren Agirretxek] [2 liburu bat] idatzi du. [1 Agirretxek] [3 Tolosan] aurkeztu du \
[2 liburua]. [4 Jon Olano] ere [3 Tolosan] izan da. [4 Olanok] [2 liburua] erosi du."""


@pytest.fixture(scope="module")
def default():
    return coreframe.load("eu")


def chain_of(document, text):
    return next([m.text for m in c] for c in document.chains if text in (m.text for m in c))


@pytest.mark.parametrize("name", ["default", "paper", "paper-learned"])
def test_a_name_is_followed_through_its_cases(name):
    document = coreframe.load("eu", name)(pack.example.read_text("utf-8"))
    mayor = chain_of(document, "Miren Agirretxe alkateak")
    assert {"Agirretxek", "Alkatearen"} <= set(mayor)
    assert "Zubeldiak" not in mayor
    assert all(0 < link.score < 1 for link in document.links)


def test_the_example_beside_the_pack_is_the_shipped_one():
    beside = pack.example.parents[1] / "example.txt"
    if not beside.exists():
        pytest.skip("needs the source tree")
    assert beside.read_bytes() == pack.example.read_bytes()


@pytest.mark.parametrize("name", ["Miren Agirretxek", "Ertzaintzak", "Frantziak"])
def test_a_name_connects_across_a_long_text(default, name):
    filler = "Haurrek sagarrak jan dituzte etxean. Gero euria hasi du. " * 150
    document = default(f"{name} gutun bat bidali du. {filler}{name} ez du erantzunik jaso.")
    assert chain_of(document, name).count(name) == 2


@pytest.mark.parametrize("adverb", ["Atzo", "Gaur", "Bihar"])
def test_a_time_adverb_is_no_part_of_the_name_after_it(default, adverb):
    document = default(f"{adverb} Miren Agirre etxean dago.")
    assert [m.text for m in document.mentions if "Agirre" in m.text] == ["Miren Agirre"]


def test_one_name_many_times_is_one_chain(default):
    document = default("Agirretxek hitz egin du. " * 600)
    assert len(chain_of(document, "Agirretxek")) == 600


@pytest.mark.parametrize("text", ["...", "Bai.", "Miren", '« » « » " ( [', "eta eta eta"])
def test_a_text_with_hardly_a_mention(default, text):
    assert default(text).links == []


def test_training_on_a_small_corpus(default, tmp_path):
    keys = [marked(NEWS.replace("Tolosan", town), town) for town in ("Tolosan", "Irunen") * 20]
    trained = coreframe.load("eu", coreframe.train(default, keys, tmp_path, 0))
    assert {path.name for path in tmp_path.glob("*.npz")} == {"mentions.npz", "ranker.npz"}
    assert evaluate(keys[:1], respond(trained, keys[:1])).conll == pytest.approx(1)


def test_the_learned_order_starts_with_the_most_precise_sieve(tmp_path):
    path = coreframe.train(coreframe.load("eu", "paper"), [marked(NEWS)], tmp_path, 0)
    sieves = tomllib.loads(path.read_text("utf-8"))["annotators"][-1]["sieves"]
    assert len({sieve["use"] for sieve in sieves}) == 13
    assert sieves[0]["use"].startswith("strict_head")
    assert sieves[0]["score"] == max(sieve["score"] for sieve in sieves) > 0.5


def test_a_scorer_refuses_a_grammar_with_other_rules(default):
    detector = ScoredDetector(coreframe.ud.GRAMMAR)
    with pytest.raises(UsageError, match="coreframe train"):
        default.with_annotators([detector])("Miren etorri da.")


def test_the_ranker_needs_the_sieves(default):
    detector, describer, _, ranker = default.annotators
    with pytest.raises(UsageError, match="Sieves before it"):
        default.with_annotators([detector, describer, coreframe.sieves.SieveRunner(), ranker])(NEWS)


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("Tolosako Udalak", "Tolosako Udala"),
        ("Eusko Legebiltzarrak", "Eusko Legebiltzarra"),
        ("Eusko Jaurlaritzak", "Eusko Jaurlaritza"),
        ("Jon Olanok", "Jon Olano"),
    ],
)
def test_a_chains_name_keeps_its_article(default, phrase, name):
    assert default(f"{phrase} txostena onartu du.").chains[0].name == name
