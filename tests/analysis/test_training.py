"""Scoring, and a small real training where PyTorch and the pretrained vectors are at hand."""

import pytest

import coreframe
from coreframe.analysis import BundledAnalyser, Conventions
from coreframe.analysis.training import Corpus, Example, Word, agreement, main, without


def sentence(name, verb):
    return Example(
        [
            Word(name, name, "PROPN", head=2, deprel="nsubj", entity="B-PER"),
            Word(f"{verb}s", verb, "VERB", feats="Tense=Pres", head=0, deprel="root", entity="O"),
        ]
    )


def test_agreement_counts_words_and_ignores_subtypes():
    response = sentence("Ann", "run")
    response.words[0].deprel = "nsubj:pass"
    response.words[1].lemma = "runs"
    response.words[1].deprel = "dep"
    scores = agreement([sentence("Ann", "run")], [response])
    assert scores == {"UPOS": 100, "Features": 100, "Lemmas": 50, "UAS": 100, "LAS": 50}


def test_sentences_are_left_out_by_their_words():
    kept = sentence("Bob", "run")
    assert without([sentence("Ann", "run"), kept], [Example([Word("Ann"), Word("runs")])]) == [kept]


def test_held_out_corpus_is_analysed_and_keeps_its_chains(tmp_path):
    for module in ("torch", "onnx", "safetensors", "tokenizers"):
        pytest.importorskip(module, reason="needs the extra train-analyser")
    from huggingface_hub import try_to_load_from_cache

    from coreframe.analysis.training.vocabulary import PRETRAINED

    if not try_to_load_from_cache(PRETRAINED, "model.safetensors"):
        pytest.skip(f"needs {PRETRAINED} in the local cache")

    class Analyser(BundledAnalyser):
        model = tmp_path / "shipped"
        conventions = Conventions(abbreviations=set(), titles=set())

    train = [sentence(n, v) for n in ("Ann", "Bob", "Eve") for v in ("run", "sing", "walk")]
    held, written = tmp_path / "held.conllu", tmp_path / "analysed.conllu"
    held.write_text("1\tAnn" + "\t_" * 7 + "\tEntity=(e1)\n2\tsings" + "\t_" * 8 + "\n\n")
    arguments = [str(tmp_path), "--hold-out", str(held), str(written)]
    main(lambda _: Corpus(train * 1500, train, []), Analyser, epochs=1, dropout=0.1, argv=arguments)

    (document,) = coreframe.read(written)
    assert [(t.lemma, t.upos, t.deprel) for t in document.tokens] == [
        ("Ann", "PROPN", "nsubj"),
        ("sing", "VERB", "root"),
    ]
    assert [mention.text for chain in document.chains for mention in chain] == ["Ann"]
    assert not Analyser.model.exists()
