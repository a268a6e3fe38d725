"""Bring the Croatian and Serbian corpora to the conventions of the current Croatian treebank.

Where no rule can tell the current label, the label is dropped, and training ignores it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from coreframe.analysis.training import Example, Word

_NUMBER_WORDS = {"posto", "%", "tisuća", "milijun", "milijarda"}
_TIME_AND_PLACE = {"kad", "kada", "gdje"}


def _words(examples: Sequence[Example]) -> Iterator[Word]:
    return (word for example in examples for word in example.words)


def _children(example: Example, number: int) -> list[Word]:
    return [word for word in example.words if word.head == number]


def common_rules(examples: Sequence[Example]) -> None:
    for example in examples:
        for number, word in enumerate(example.words, 1):
            word.deprel = word.deprel and word.deprel.partition(":")[0]
            if "NumType=Ord" in word.feats or (word.xpos or "").startswith("A"):
                word.upos = "ADJ"
                if word.deprel in ("nummod", "det"):
                    word.deprel = "amod"
            if word.upos == "SCONJ" and word.form.lower() in _TIME_AND_PLACE:
                word.upos = None
            if word.deprel in ("appos", "nmod") and _is_name_after_title(example, number):
                word.deprel = "flat"


def _is_name_after_title(example: Example, number: int) -> bool:
    word = example.words[number - 1]
    if word.upos != "PROPN" or not word.head or word.head > number:
        return False
    return (
        example.words[word.head - 1].upos == "NOUN"
        and (word.deprel == "appos" or "Case=Nom" in word.feats)
        and not any(w.upos in ("PUNCT", "ADP") for w in example.words[word.head : number])
    )


def older_morphology(older: Sequence[Example], current: Sequence[Example]) -> None:
    """Features derive from XPOS and lemma: derive them as the current corpora do."""
    by_lemma: defaultdict[object, Counter[tuple[str | None, str]]] = defaultdict(Counter)
    by_upos: defaultdict[object, Counter[str]] = defaultdict(Counter)
    for word in _words(current):
        if word.upos:
            by_lemma[word.xpos, word.lemma][word.upos, word.feats] += 1
            by_upos[word.xpos, word.upos][word.feats] += 1
    for word in _words(older):
        if tags := by_lemma.get((word.xpos, word.lemma)):
            word.upos, word.feats = tags.most_common(1)[0][0]
        elif word.upos not in ("PRON", "DET") and (feats := by_upos.get((word.xpos, word.upos))):
            word.feats = feats.most_common(1)[0][0]


def older_trees(examples: Sequence[Example]) -> None:
    for example in examples:
        for number, word in enumerate(example.words, 1):
            if word.deprel == "compound":
                if word.upos == "ADJ" and (word.head or 0) > number:
                    word.deprel = "amod"
                else:
                    word.head = word.deprel = None
            elif word.deprel == "nummod" and word.head == number + 1:
                _make_counted_noun_the_head(example, number)


def _make_counted_noun_the_head(example: Example, number: int) -> None:
    """In "five million euros", the head is now "euros", and "million" is part of the number."""
    numeral, unit = example.words[number - 1 : number + 1]
    if unit.lemma not in _NUMBER_WORDS:
        return
    for counted, noun in enumerate(example.words[number + 1 :], number + 2):
        if noun.upos == "ADP":
            return
        if noun.head == number + 1 and noun.deprel == "nmod" and "Case=Gen" in noun.feats:
            for child in _children(example, number + 1):
                child.head = counted
            noun.head, noun.deprel = unit.head, unit.deprel
            numeral.head, unit.head, unit.deprel = counted, number, "flat"
            return


def serbian(examples: Sequence[Example]) -> None:
    for example in examples:
        for word in example.words:
            word.lemma = None
            if word.upos == "X":
                word.upos = None
            if word.deprel == "obl" and word.head and example.words[word.head - 1].upos == "NOUN":
                if not any(child.deprel == "cop" for child in _children(example, word.head)):
                    word.deprel = "nmod"
            elif (
                word.deprel == "expl"
                or (word.deprel == "obl" and "Case=Dat" in word.feats)
                or word.form.lower() in _TIME_AND_PLACE
            ):
                word.deprel = None


def hr500k(examples: Sequence[Example]) -> None:
    for word in _words(examples):
        if word.entity and word.entity[2:] not in ("", "PER", "ORG", "LOC"):
            word.entity = None
        if word.upos == "X" or word.form.lower() in ("i", "ni"):
            word.upos = None
