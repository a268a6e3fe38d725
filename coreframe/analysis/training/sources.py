"""Readers of treebanks, word lists and unlabelled text."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from coreframe.analysis.training.corpus import Example, Word
from coreframe.analysis.words import model_form
from coreframe.document import Document
from coreframe.storage import read

_ROUGH_TOKEN = re.compile(r"\w+(?:-\w+)*|\S")


def examples_of(document: Document) -> list[Example]:
    tags = dict.fromkeys(document.tokens, "O") if document.entities else {}
    for entity in document.entities:
        for token in entity.tokens:
            tags[token] = f"{'B' if token is entity.tokens[0] else 'I'}-{entity.type}"
    examples = []
    for sentence in document.sentences:
        numbers = {token: number for number, token in enumerate(sentence.tokens, 1)}
        words = [
            Word(
                token.form,
                token.lemma or None,
                token.upos or None,
                token.xpos or None,
                str(token.feats) or "_",
                numbers[token.head] if token.head else 0 if token.deprel else None,
                token.deprel or None,
                tags.get(token),
            )
            for token in sentence.tokens
        ]
        examples.append(Example(words))
    return examples


def read_treebank(path: Path) -> list[Example]:
    return [example for document in read(path) for example in examples_of(document)]


def read_text(paths: Iterable[Path]) -> list[list[str]]:
    """Return the lines of plain or gzipped files, roughly tokenised."""
    lines = []
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            lines += [_ROUGH_TOKEN.findall(model_form(line)) for line in file]
    return lines


def read_rows(path: Path) -> list[list[str]]:
    """Return the rows of a tab-separated file, without comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def wordnet_classes(wordnet: Path, noun_classes: Path) -> dict[str, set[str]]:
    """Sort one-word lemmas by part of speech (n, v, a, r), and people's nouns also under h."""
    people = {row[0] for row in read_rows(noun_classes) if row[-1].endswith("person")}
    classes: defaultdict[str, set[str]] = defaultdict(set)
    for synset, kind, lemma, *_ in read_rows(wordnet):
        if kind.endswith(":lemma") and lemma.isalpha() and lemma.islower():
            classes[synset[-1]].add(lemma)
            if synset in people:
                classes["h"].add(lemma)
    return dict(classes)


def name_words(names: Iterable[str]) -> set[str]:
    """Return the capitalised words of some names, in lower case."""
    return {
        word.lower() for name in names for word in name.split() if word.isalpha() and word.istitle()
    }


def title_classes(titles: Path) -> dict[str, set[str]]:
    """Find names among Wikipedia titles and their translations: a name is the same in both.

    T is a title of one word, F starts a longer one, and S ends it.
    """
    classes: dict[str, set[str]] = {"T": set(), "F": set(), "S": set()}
    for title, translation in (row for row in read_rows(titles) if len(row) == 2):
        words = title.partition(" (")[0].split()
        if words == translation.partition(" (")[0].split() and all(map(str.istitle, words)):
            classes["T" if len(words) == 1 else "F"] |= name_words(words[:1])
            classes["S"] |= name_words(words[1:][-1:])
    return classes
