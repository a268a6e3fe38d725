"""Scores an analyser against a treebank and a corpus of named entities."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from pathlib import Path

from coreframe.analysis.decoding import entity_spans
from coreframe.analysis.training.corpus import Example, Word
from coreframe.analysis.training.sources import examples_of
from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.layers import SEGMENTATION
from coreframe.model import Sentence, Token
from coreframe.storage import read

_DOCUMENT_SENTENCES = 30
_COLUMNS: dict[str, Callable[[Word], object]] = {
    "UPOS": lambda word: word.upos,
    "Features": lambda word: word.feats,
    "Lemmas": lambda word: word.lemma,
    "UAS": lambda word: word.head,
    "LAS": lambda word: (word.head, (word.deprel or "").partition(":")[0]),
}


def _f1(key: Set[object], response: Set[object]) -> float:
    return 200 * len(key & response) / (len(key) + len(response))


def agreement(key: Iterable[Example], response: Iterable[Example]) -> dict[str, float]:
    """Return the percentage of words on which two analyses agree. Relation subtypes are ignored."""
    pairs = [
        pair
        for ours, theirs in zip(key, response, strict=True)
        for pair in zip(ours.words, theirs.words, strict=True)
    ]
    return {
        name: 100 * sum(value(ours) == value(theirs) for ours, theirs in pairs) / len(pairs)
        for name, value in _COLUMNS.items()
    }


def analyse(analyser: Annotator, examples: Sequence[Example]) -> list[Example]:
    """Analyse the words of some sentences, in runs as long as a news story."""
    analysed = []
    for start in range(0, len(examples), _DOCUMENT_SENTENCES):
        run = examples[start : start + _DOCUMENT_SENTENCES]
        document = Document(" ".join(form for example in run for form in example.forms))
        tokens, sentences, position = [], [], 0
        for example in run:
            begin = position
            for form in example.forms:
                tokens.append(Token(position, position + len(form), form))
                position += len(form) + 1
            sentences.append(Sentence(begin, position - 1))
        document.set_tokens(tokens)
        document.set_sentences(sentences)
        document.layers |= SEGMENTATION
        analyser.process(document)
        analysed += examples_of(document)
    return analysed


def _names(
    examples: Sequence[Example], labels: Set[str] | None = None
) -> set[tuple[int, int, int, str]]:
    return {
        (number, start, end, label)
        for number, example in enumerate(examples)
        for start, end, label in entity_spans([word.entity or "O" for word in example.words])
        if labels is None or label in labels
    }


def score_analysis(analyser: Annotator, dev: Sequence[Example]) -> dict[str, float]:
    """Score every layer, given the tokens and sentences. Entities need exact span and label."""
    trees = [example for example in dev if example.words[0].head is not None]
    named = [example for example in dev if example.words[0].entity]
    key = _names(named)
    response = _names(analyse(analyser, named), {name[-1] for name in key})
    return agreement(trees, analyse(analyser, trees)) | {"Entities": _f1(key, response)}


def score_segmentation(analyser: Annotator, treebank: Path) -> dict[str, float]:
    """Score tokens and sentences, found in a treebank's text with its sentences run together."""
    counts: Counter[tuple[str, str]] = Counter()
    for key in read(treebank):
        response = Document(key.text.replace("\n", " "))
        analyser.process(response)
        for name in ("tokens", "sentences"):
            ours, theirs = ({(s.begin, s.end) for s in getattr(d, name)} for d in (key, response))
            counts[name, "shared"] += len(ours & theirs)
            counts[name, "all"] += len(ours) + len(theirs)
    return {
        name.title(): 200 * counts[name, "shared"] / counts[name, "all"]
        for name in ("tokens", "sentences")
    }
