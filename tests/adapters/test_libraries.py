"""Both adapters through the real libraries."""

import json
import shutil
import unicodedata

import pytest

import coreframe
from coreframe import Document, Features, Layer, Sentence, Token, UsageError

pytestmark = pytest.mark.usefixtures("offline")
TEXT = "Ana Horvat vidi psa. Željka Perić čuje brata."
WORDS = "Ana Horvat vidi psa . Željka Perić čuje brata ."


@pytest.fixture(scope="session")
def pipeline(library, models):
    return coreframe.load("hr", analyser=library, models=models)


def analysed(pipeline, *sources):
    documents = [Document(s) if isinstance(s, str) else s for s in sources]
    pipeline.analyse(documents)
    return documents


def rows(document):
    return [
        (t.form, t.lemma, t.upos, str(t.feats), t.head and t.head.index, t.deprel, t.sentence)
        for t in document.tokens
    ]


def tokenised(*words):
    document = Document(" ".join(words))
    begins = [len(" ".join([*words[:n], ""])) for n in range(len(words))]
    document.set_tokens(Token(b, b + len(w), w) for b, w in zip(begins, words, strict=True))
    document.assess_layers()
    return document


def test_raw_text_gets_every_layer(pipeline):
    (document,) = analysed(pipeline, TEXT)
    assert rows(document)[5:] == [
        ("Željka", "Željka", "PROPN", "Case=Nom", 7, "nsubj", 1),
        ("Perić", "Perić", "PROPN", "Case=Nom", 5, "flat", 1),
        ("čuje", "čuti", "VERB", "Person=3", None, "root", 1),
        ("brata", "brat", "NOUN", "Case=Acc", 7, "obj", 1),
        (".", ".", "PUNCT", "", 7, "punct", 1),
    ]
    # They come from CLASSLA itself, and after Stanza from the pack's recogniser.
    names = [(TEXT[entity.begin : entity.end], entity.type) for entity in document.entities]
    assert names == [("Ana Horvat", "PER"), ("Željka Perić", "PER")]


@pytest.mark.parametrize(
    "text",
    [
        "\n  Ana   Horvat vidi\tpsa.\r\n\r\n\r\nŽeljka\u00a0Perić čuje  brata. \n",
        "Ana Horvat\nvidi psa. Željka Perić\nčuje brata.",
        unicodedata.normalize("NFD", TEXT).replace("Horvat", "Hor\u00advat"),
    ],
)
def test_the_way_a_text_was_saved_changes_only_the_offsets(pipeline, text):
    document, clean = analysed(pipeline, text, TEXT)
    assert rows(document) == rows(clean)
    assert all(text[token.begin : token.end] == token.text for token in document.tokens)


def test_tokens_cover_odd_text_exactly(pipeline):
    text = (
        "😀 Ivo 👨‍👩‍👧 Marić\n\n🇭🇷  <b>vidi</b>\f\x00 _ \u200b\n# psa… :) " + "x" * 1500 + " ženu."
    )
    (document,) = analysed(pipeline, text)
    assert all(text[token.begin : token.end] == token.text for token in document.tokens)
    visible = [c for c in text if c.isprintable() and c != " "]
    assert [c for t in document.tokens for c in t.text if c.isprintable() and c != " "] == visible
    assert (document.tokens[-1].end, document.sentences[-1].end) == (len(text), len(text))


def test_a_headline_is_its_own_sentence(pipeline):
    (document,) = analysed(pipeline, "Ivo Marić\nAna Horvat vidi psa.")
    assert document.sentences[-1].begin == len("Ivo Marić\n")


def test_a_batch_gives_what_single_documents_give(pipeline):
    texts = [TEXT, "", "Ivo Marić vidi ženu.", " \n", "psa"]
    batch = analysed(pipeline, *texts)
    assert [rows(document) for document in batch] == [rows(*analysed(pipeline, t)) for t in texts]


def test_given_tokens_stay_and_get_sentences(pipeline):
    words = ["Ana Horvat", *WORDS.split()[2:]]
    (document,) = analysed(pipeline, tokenised(*words))
    assert [token.text for token in document.tokens] == words
    assert [len(sentence.tokens) for sentence in document.sentences] == [4, 5]
    assert document.tokens[6].lemma == "čuti"


def test_given_sentences_stay_and_get_tokens(pipeline):
    document = Document(TEXT)
    document.set_sentences([Sentence(0, 10), Sentence(11, len(TEXT))])
    document.assess_layers()
    analysed(pipeline, document)
    assert [len(sentence.tokens) for sentence in document.sentences] == [2, 8]


def test_only_missing_layers_are_filled(pipeline):
    document = tokenised(*WORDS.split())
    for token in document.tokens:
        token.upos, token.feats = "X", Features.parse("Foreign=Yes")
    document.assess_layers()
    document, other = analysed(pipeline, document, TEXT)
    assert {(token.upos, str(token.feats)) for token in document.tokens} == {("X", "Foreign=Yes")}
    assert all(token.lemma and token.deprel for token in document.tokens)
    assert other.tokens[0].upos == "PROPN"


def test_a_sentence_too_long_to_parse_is_still_one_tree(pipeline):
    document = tokenised(*["Ana", "Horvat", "vidi", "psa"] * 150)
    document.set_sentences([Sentence(0, len(document.text))])
    document.assess_layers()
    analysed(pipeline, document)[0].assess_layers()
    assert Layer.DEPENDENCIES in document.layers
    assert [token.deprel for token in document.tokens].count("root") == 1


def test_a_contraction_becomes_its_words_and_survives_files(pipeline, library, tmp_path):
    if library != "stanza":
        pytest.skip("only Stanza expands contractions")
    text = "Ana Horvat vidi psa zanj. Ivo Marić čuje brata zanj."
    (document,) = analysed(pipeline, text)
    assert [(t.text, t.begin, t.end) for t in document.tokens[4:6]] == [
        ("za", 20, 21),
        ("njega", 21, 24),
    ]
    for name in ("out.conllu", "out.xmi"):
        coreframe.write(document, tmp_path / name)
        (back,) = coreframe.read(tmp_path / name)
        assert (back.text, rows(back)) == (text, rows(document))


def test_the_command_line_resolves_with_it(cli, library, models, tmp_path):
    (tmp_path / "a.txt").write_text("Ana Horvat vidi psa.\nAna Horvat čuje brata.", "utf-8")
    options = ["--lang", "hr", "--analyser", library, "--models", models]
    result = cli("run", *options, "a.txt", "--to", "jsonl")
    chains = [[m["begin"] for m in c["mentions"]] for c in json.loads(result.out)["chains"]]
    assert [0, 21] in chains


def test_missing_models_give_the_command_that_fetches_them(library, models, tmp_path):
    command = f"coreframe download --lang hr --analyser {library} --models {tmp_path}"
    with pytest.raises(UsageError, match=f"has no {library} models.*{command}$"):
        coreframe.load("hr", analyser=library, models=tmp_path)
    shutil.copytree(models, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("depparse"))
    with pytest.raises(UsageError, match=f"(?s)do not load.*{command}$"):
        coreframe.load("hr", analyser=library, models=tmp_path)(TEXT)
