import pytest
from marked import conllu, marked, words_of

import coreframe
from coreframe import InputError, UsageError
from coreframe.limits import MAX_CHARACTERS

pytestmark = pytest.mark.usefixtures("toy")

HEADER = 'version = 1\nlanguage = "toy"\nanalyser = "toy"\n'
CAPITALS = '[[annotators]]\nuse = "coreframe_toy.annotators:Capitals"\n'
SAME_WORD = '[[annotators]]\nuse = "coreframe_toy.annotators:SameWord"\n'


def read_conllu(tmp_path, *sentences):
    (tmp_path / "in.conllu").write_text(conllu(*sentences), encoding="utf-8")
    return next(coreframe.read(tmp_path / "in.conllu"))


def test_load_call_and_read_chains():
    document = coreframe.load("toy")("Ana saw Ivo. Ana left.")
    [chain] = document.chains
    first, second = chain
    assert (chain.name, second.begin, second.end) == ("Ana", 13, 16)
    assert (second.antecedent, second.source, second.score) == (first, "same_word", 0.8)
    assert (first.antecedent, first.source, first.score) == (None, None, None)


def test_a_cas_gets_the_chains_in_place():
    cas = coreframe.Document("Ana saw Ivo. Ana left.").to_cas()
    coreframe.load("toy")(cas)
    links = cas.select("de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink")
    assert [link.get_covered_text() for link in links] == ["Ana", "Ana"]
    assert not cas.select("de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma")


@pytest.mark.parametrize("text", ["", " \n\u00a0", "Ana"])
def test_texts_with_nothing_to_link(text):
    assert coreframe.load("toy")(text).chains == []


@pytest.mark.parametrize(("min_score", "chains"), [(0.8, [["Ana", "Ana"]]), (0.81, [])])
def test_min_score_drops_weaker_links(min_score, chains):
    assert words_of(coreframe.load("toy")("Ana and Ana", min_score=min_score)) == chains


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 5,000,000 characters"):
        coreframe.load("toy")("a" * (MAX_CHARACTERS + 1))


def test_a_users_file_sets_options_with_paths_relative_to_it(tmp_path):
    (tmp_path / "skip.txt").write_text("ivo")
    options = 'score = 0.5\nignored = "skip.txt"\n'
    content = (HEADER + CAPITALS + SAME_WORD + options).replace("\n", "\r\n")
    (tmp_path / "mine.toml").write_bytes(content.encode("utf-8-sig"))
    document = coreframe.load("toy", tmp_path / "mine.toml")("Ana Ivo Ana Ivo")
    assert words_of(document) == [["Ana", "Ana"], ["Ivo"], ["Ivo"]]
    assert document.links[0].score == 0.5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + SAME_WORD + CAPITALS, "SameWord requires mentions, which nothing before it"),
        (HEADER + SAME_WORD + "scor = 1", "unknown option 'scor'; choose from: score, ignored"),
        (HEADER + SAME_WORD + 'score = "high"', "'score' must be a number"),
        (HEADER + SAME_WORD + 'ignored = "gone.txt"', "gone.txt does not exist"),
        (HEADER + '[[annotators]]\nuse = "nowhere:Thing"', "cannot import 'nowhere:Thing'"),
        (HEADER + '[[annotators]]\nuse = "pathlib:Path"', "not a subclass of coreframe.Annotator"),
        (HEADER + "[[annotators]]\nscore = 1", "annotator 1 has no class"),
        (HEADER + "singleton = true\n" + CAPITALS, "unknown setting 'singleton'"),
        (HEADER.replace("1", "2") + CAPITALS, "version 1; upgrade coreframe"),
        (HEADER.replace('language = "toy"', 'language = "eu"') + CAPITALS, "language 'eu'"),
        (HEADER, "there are no annotators"),
        (HEADER + "[[annotators", "TOML"),
    ],
)
def test_a_wrong_pipeline_file_is_refused_before_any_document(tmp_path, content, message):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(UsageError, match=message) as error:
        coreframe.load("toy", tmp_path / "mine.toml")
    assert "mine.toml" in str(error.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"language": "xx"}, "unknown language 'xx'; choose from: .*toy"),
        ({"language": "toy", "pipeline": "best"}, "unknown pipeline 'best'; choose from: default"),
        ({"language": "toy", "analyser": "best"}, "unknown analyser 'best'; choose from: toy"),
        ({"language": "toy", "analyser": "absent"}, "pip install absent"),
    ],
)
def test_a_wrong_name_lists_the_choices(arguments, message):
    with pytest.raises(UsageError, match=message):
        coreframe.load(**arguments)


def test_a_complete_layer_is_used_as_it_is(tmp_path):
    document = read_conllu(tmp_path, "Ana ana PROPN / she ana PROPN")
    assert words_of(coreframe.load("toy")(document)) == [["Ana", "she"]]
    assert document.messages == []


@pytest.mark.parametrize(
    ("rows", "field", "values", "reason"),
    [
        ("Ana mine PROPN / Ana _ PROPN", "lemma", ["mine", ""], "half finished"),
        ("Ana ana NNP / Ana ana NNP", "upos", ["NNP", "NNP"], "not in UD v2 terms"),
    ],
)
def test_a_flawed_layer_is_computed_in_memory_and_left_alone(tmp_path, rows, field, values, reason):
    document = coreframe.load("toy")(read_conllu(tmp_path, rows))
    assert words_of(document) == [["Ana", "Ana"]]
    assert [getattr(token, field) for token in document.tokens] == values
    assert reason in document.messages[0]


@pytest.mark.parametrize(("layers", "lemmas"), [("all", ["ana", "ana"]), ("coreference", ["", ""])])
def test_an_absent_layer_is_written_only_with_all_layers(tmp_path, layers, lemmas):
    document = coreframe.load("toy")(read_conllu(tmp_path, "Ana / Ana"), layers=layers)
    assert words_of(document) == [["Ana", "Ana"]]
    assert [token.lemma for token in document.tokens] == lemmas


def test_an_absent_analyser_matters_only_when_a_required_layer_is_missing(tmp_path):
    (tmp_path / "mine.toml").write_text(HEADER.replace('r = "toy"', 'r = "absent"') + CAPITALS)
    resolve = coreframe.load("toy", tmp_path / "mine.toml")
    assert words_of(resolve(read_conllu(tmp_path, "Ana _ PROPN"))) == [["Ana"]]
    with pytest.raises(UsageError, match="pip install absent"):
        resolve("Ana")


def test_no_mention_lies_outside_the_inputs_sentences():
    document = coreframe.Document("Ana Ana Ana Ana")
    document.set_tokens(coreframe.Token(begin, begin + 3, "Ana") for begin in (0, 4, 8, 12))
    document.set_sentences([coreframe.Sentence(0, 10)])
    document.assess_layers()
    [chain] = coreframe.load("toy")(document).chains
    assert [mention.begin for mention in chain] == [0, 4]


def test_labels_made_before_the_tokens_are_written_on_their_own_words(tmp_path):
    document = marked("[1 Ana] saw [2 the dog] and [1 Ana] ran")
    coreframe.load("toy").analyse([document])
    assert coreframe.write(document, tmp_path / "out.conllu") == []
    [written] = coreframe.read(tmp_path / "out.conllu")
    assert words_of(written) == [["Ana", "Ana"], ["the dog"]]


def test_setting_tokens_gives_them_to_the_mentions_already_there():
    document = marked("Ana saw [1 Ivo]")
    document.set_tokens(coreframe.Token(b, b + 3, document.text[b : b + 3]) for b in (0, 4, 8))
    assert document.chains[0].mentions[0].tokens == document.tokens[2:]
