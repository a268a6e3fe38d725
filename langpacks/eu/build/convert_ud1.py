"""Convert the Basque treebank from UD v1 to UD v2. As a script, score that on the dev split."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from coreframe.analysis.training import Example, Word, agreement, read_treebank

_RELATIONS = {"dobj": "obj", "name": "flat", "neg": "advmod", "mwe": "fixed"}
_MODIFIERS = {"ADJ": "amod", "NUM": "nummod", "ADV": "advmod"}
_LEAVES = {"cop", "aux", "case", "mark", "cc", "punct"}
_STAY = {"fixed", "conj", "cc"}
_PAIRS = {"'": "'", "(": ")", "[": "]", '"': '"', "«": "»", "“": "”"}


def convert(example: Example, upos: Sequence[str] | None = None) -> None:
    """Convert a sentence in place. `upos` gives its v2 parts of speech, where they are known."""
    words = example.words
    for place, word in enumerate(words):
        word.upos = upos[place] if upos else _upos(word)
        word.feats = _features(word)
        word.lemma = word.lemma and (word.lemma.lstrip("*") or word.lemma)
    for word in words:
        word.deprel = _relation(word, words)
    tree = _Tree(words)
    tree.attach_conjunctions()
    tree.free_function_words()
    tree.attach_punctuation()
    for word, head in zip(words, tree.heads[1:], strict=True):
        word.head = head


def _upos(word: Word) -> str | None:
    if word.upos == "VERB" and word.deprel == "cop":
        return "AUX"
    if word.upos == "NUM" and "NumType=Ord" in word.feats:
        return "ADJ"
    return "CCONJ" if word.upos == "CONJ" else word.upos


def _features(word: Word) -> str:
    features = dict(pair.split("=") for pair in word.feats.split("|") if pair != "_")
    if "Negative" in features:
        features["Polarity"] = features.pop("Negative")
    if features.get("Aspect") == "Pro":
        features["Aspect"] = "Prosp"
    features |= {name: "Infm" for name in features if name.startswith("Polite")}
    if word.upos in ("VERB", "AUX"):
        features.setdefault("VerbForm", "Fin")
    if word.upos == "NUM":
        features.setdefault("NumType", "Card")
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower)) or "_"


def _relation(word: Word, words: Sequence[Word]) -> str | None:
    if word.deprel == "nmod" and word.head and words[word.head - 1].upos in ("VERB", "AUX"):
        return "obl"
    if word.deprel == "det":
        return _MODIFIERS.get(word.upos or "", "det")
    if word.deprel == "aux" and word.upos == "VERB":
        return "compound"
    return _RELATIONS.get(word.deprel or "", word.deprel)


class _Tree:
    """The heads of a sentence while they are moved. Node 0 is the root."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = [Word(""), *words]
        self.heads = [word.head or 0 for word in self.words]
        self.nodes = range(1, len(self.words))

    def ancestors(self, node: int) -> list[int]:
        found = []
        while node := self.heads[node]:
            found.append(node)
        return found

    def is_punctuation(self, node: int) -> bool:
        return self.words[node].upos == "PUNCT"

    def attach_conjunctions(self) -> None:
        """A conjunction or comma belongs to the conjunct that follows, no longer to the first."""
        for node in self.nodes:
            head = self.heads[node]
            if self.words[node].deprel in ("cc", "punct") and head < node:
                for later in self.nodes[node:]:
                    if self.heads[later] == head and self.words[later].deprel == "conj":
                        self.heads[node] = later
                        break

    def free_function_words(self) -> None:
        """Function words hand their dependents to their own head."""
        for node in self.nodes:
            while (head := self.heads[node]) and self.heads[head]:
                if self.words[head].deprel not in _LEAVES or self.words[node].deprel in _STAY:
                    break
                self.heads[node] = self.heads[head]

    def attach_punctuation(self) -> None:
        """Brackets go to the head of what they enclose, other marks to a phrase beside them."""
        paired: set[int] = set()
        for node in self.nodes:
            closer = _PAIRS.get(self.words[node].form)
            if closer and node not in paired:
                end = next((n for n in self.nodes[node:] if self.words[n].form == closer), node)
                tops = [
                    inner
                    for inner in range(node + 1, end)
                    if not node < self.heads[inner] < end and not self.is_punctuation(inner)
                ]
                if tops and self.heads[node] and self.heads[end]:
                    self._attach(node, tops[0])
                    self._attach(end, tops[-1])
                    paired |= {node, end}
        for node in self.nodes:
            if self.is_punctuation(node) and self.heads[node] and node not in paired:
                self._attach_beside(node)

    def _attach(self, node: int, head: int) -> None:
        if node not in self.ancestors(head):
            self.heads[node] = head

    def _attach_beside(self, node: int) -> None:
        left = self._phrases_beside(node, -1)
        right = [] if self.words[node].form in ".?!" else self._phrases_beside(node, 1)
        left_is_lower = left and right and right[-1] in self.ancestors(left[-1])
        side = left if left_is_lower or not right else right
        if side and self.heads[node] not in side:
            self._attach(node, side[-1])

    def _phrases_beside(self, node: int, step: int) -> list[int]:
        """Return the heads, lowest first, of the phrases that touch the node on one side."""
        other = node + step
        while other in self.nodes and self.is_punctuation(other):
            other += step
        path: list[int] = []
        while other in self.nodes and (other - node) * step > 0:
            path.append(other)
            beyond = (n for n in self.nodes if (n - node) * step < 0 and not self.is_punctuation(n))
            if any(other in self.ancestors(n) for n in beyond):
                break
            other = self.heads[other]
        return path


def score(data: Path) -> dict[str, dict[str, float]]:
    """Compare the v1 dev split with its official v2 release, before and after conversion."""
    key = read_treebank(data / "eu/treebank/dev.ud2.conllu")
    examples = read_treebank(data / "eu/treebank/dev.ud1.conllu")
    before = agreement(key, examples)
    for example in examples:
        convert(example)
    return {"Unconverted": before, "Converted": agreement(key, examples)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the corpora")
    for name, scores in score(parser.parse_args().data).items():
        print(name, *(f"{column} {value:.1f}" for column, value in scores.items()), sep="\t")
