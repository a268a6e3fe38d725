"""What every bundled analyser promises, shown on the Basque one."""

import gzip
import os
import subprocess
import sys
import unicodedata

import pytest
from coreframe_eu.analyser import Analyser, Recogniser
from hypothesis import given
from hypothesis import strategies as st

from coreframe import CoreframeError, Document, Layer, Sentence, Token
from coreframe.layers import flaw

TEXT = 'Iñaki Etxeberria atzo iritsi zen Bilbora. "Pozik nago", esan zuen Etxeberriak.'


@pytest.fixture(scope="module")
def analyser():
    return Analyser()


def analysed(analyser, text):
    document = Document(text)
    analyser.process(document)
    return document


def analysis(document):
    words = [
        (t.form, t.sentence, t.lemma, t.upos, str(t.feats), t.head and t.head.index, t.deprel)
        for t in document.tokens
    ]
    return words, [(e.label, [t.index for t in e.tokens]) for e in document.entities]


def spaced_tokens(text):
    tokens, position = [], 0
    for word in text.split(" "):
        tokens.append(Token(position, position + len(word), word))
        position += len(word) + 1
    return tokens


def assert_one_tree_a_sentence(document):
    assert flaw(document, Layer.DEPENDENCIES) is None
    for sentence in document.sentences:
        assert [t.deprel for t in sentence.tokens if t.head is None] == ["root"]


@pytest.mark.parametrize(
    "variant",
    [
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace("berria", "\xadberria"),
        TEXT.replace('"P', "«P").replace('"', "»"),
        "\r\n" + TEXT.replace(" iritsi", "\r\niritsi").replace(". ", ".\r\n\r\n"),
    ],
)
def test_how_a_text_was_typed_changes_nothing(analyser, variant):
    document = analysed(analyser, variant)
    assert document.text == variant
    assert analysis(document) == analysis(analysed(analyser, TEXT))


def test_capitals_keep_names_and_lemmas(analyser):
    document = analysed(analyser, TEXT.upper())
    assert [t.form for t in document.tokens[:6]] == TEXT.replace(".", "").split()[:6]
    assert all(t.text == document.text[t.begin : t.end] for t in document.tokens)
    assert [t.lemma for t in document.tokens[:6]] == [
        *("Iñaki", "Etxeberria", "atzo", "iritsi", "izan", "Bilbo")
    ]
    assert [entity.label for entity in document.entities][:2] == ["PER", "LOC"]


def test_earlier_documents_leave_no_trace(analyser):
    analysed(analyser, "Etxeberri eta Etxeberriak Bilbon daude.")
    assert analysis(analysed(analyser, TEXT)) == analysis(analysed(Analyser(), TEXT))


def test_given_tokens_stay_and_get_sentences(analyser):
    document = Document("Ane etorri da . Jon,ez dator .")
    tokens = spaced_tokens(document.text)
    document.set_tokens(tokens)
    document.assess_layers()
    analyser.process(document)
    assert document.tokens == tokens
    assert [len(sentence.tokens) for sentence in document.sentences] == [4, 3]


def test_given_sentences_stay_and_no_token_crosses_them(analyser):
    document = Document("Ane da. Jon daMiren da")
    sentence = Sentence(0, 14)
    document.set_sentences([sentence])
    document.assess_layers()
    analyser.process(document)
    assert [s for s in document.sentences if not s.implicit] == [sentence]
    assert [t.text for t in document.tokens] == ["Ane", "da", ".", "Jon", "da", "Miren", "da"]
    assert_one_tree_a_sentence(document)


def test_given_parts_of_speech_stay_and_steer_features(analyser):
    document = Document("Gizonak ikusi du")
    document.set_tokens(spaced_tokens(document.text))
    for token in document.tokens:
        token.upos, token.lemma = "NOUN", "given"
    document.assess_layers()
    analyser.process(document)
    assert {(t.upos, t.lemma) for t in document.tokens} == {("NOUN", "given")}
    assert document.tokens[0].feats["Case"] in ("Erg", "Abs")
    assert "Mood" not in document.tokens[2].feats


def test_overlong_given_sentence_is_one_tree(analyser):
    document = Document(" ".join(["sagarrak , udareak eta"] * 300))
    document.set_tokens(spaced_tokens(document.text))
    document.set_sentences([Sentence(0, len(document.text))])
    document.assess_layers()
    analyser.process(document)
    assert len(document.sentences) == 1
    assert_one_tree_a_sentence(document)


def test_recogniser_adds_entities_alone():
    document = Document("Miren Etxeberria Bilbon bizi da")
    document.set_tokens(spaced_tokens(document.text))
    document.set_sentences([Sentence(0, len(document.text))])
    document.assess_layers()
    Recogniser().process(document)
    assert [(e.label, len(e.tokens)) for e in document.entities] == [("PER", 2), ("LOC", 1)]
    assert not any(t.upos or t.lemma or t.deprel or t.feats for t in document.tokens)


def test_word_in_another_script_is_not_punctuation(analyser):
    assert analysed(analyser, "Hiria da 北京").tokens[-1].upos != "PUNCT"


def test_emoji_is_a_symbol(analyser):
    assert analysed(analyser, "Ane pozik dago 😀").tokens[-1].upos == "SYM"


@given(st.lists(st.sampled_from(["Ane", "da", ".", "İ", "ß", "\n", "1."]) | st.text(max_size=5)))
def test_any_text_gets_trees_tags_and_lemmas(analyser, words):
    document = analysed(analyser, " ".join(words))
    assert_one_tree_a_sentence(document)
    assert all(token.upos and token.lemma for token in document.tokens)


@pytest.mark.parametrize(
    ("content", "message"),
    [(gzip.compress(b'{"version": 99}'), "format 99"), (b"damaged", "cannot read")],
)
def test_unusable_model_is_refused(tmp_path, content, message):
    (tmp_path / "vocabulary.json.gz").write_bytes(content)
    with pytest.raises(CoreframeError, match=rf"vocabulary\.json\.gz.*{message}"):
        analysed(Analyser(tmp_path), TEXT)


def test_telemetry_is_off_before_the_runtime_is_loaded():
    code = (
        "import os, sys, coreframe_eu.analyser;"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.split() == ["1", "False"]
