"""The Basque checks whose answers come from people: EpecKorrefBin, and the paper's examples."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from coreframe_eu.sieves import Sieves

import coreframe
from coreframe import Chain, Document, Sentence, Token

_KEPT_APART = ("6", "8")
_NOT_A_LINK = "2"
_TABLE_ROW = re.compile(
    r"^\d\n+(.+)\n+.+\n+(.+)\n+(plural|singular)\n+((?:in)?definite)\n+(yes|no|-)$", re.MULTILINE
)


@dataclass
class Passage:
    text: str
    spans: list[tuple[int, int]]
    corefer: bool

    def marked(self) -> Document:
        """Return the text with each span as a chain of its own."""
        document = Document(self.text)
        document.chains = [Chain([document.given_mention(*span)]) for span in self.spans]
        return document

    def is_right(self, document: Document) -> bool:
        chain_of = {(m.begin, m.end): chain for chain in document.chains for m in chain}
        chains = {chain_of.get(span) for span in self.spans}
        return None not in chains and (len(chains) == 1) == self.corefer


def pairs(path: Path) -> Iterator[Passage]:
    for line in path.read_text("utf-8").split("\n"):
        if line:
            item = json.loads(line)
            words, target = _words(item["text"]), item["target"]
            spans = [
                _span(words, _words(target["span1_text"]), target["span1_index"]),
                _span(words, _words(target["span2_text"]), target["span2_index"] - 1),
            ]
            yield Passage(" ".join(words), spans, item["label"])


def _words(text: str) -> list[str]:
    """Undo the corpus's escapes, and read its C1 characters as Windows-1252."""
    text = re.sub("[\x80-\x9f]", lambda c: html.unescape(f"&#{ord(c[0])};"), html.unescape(text))
    return text.split(" ")


def _span(words: list[str], wanted: list[str], stated: int) -> tuple[int, int]:
    places = [p for p in range(len(words)) if words[p : p + len(wanted)] == wanted]
    start = min(places or [stated], key=lambda place: abs(place - stated))
    begin = sum(len(word) + 1 for word in words[:start])
    return begin, begin + len(" ".join(words[start : start + len(wanted)]))


def pair_accuracy(pipeline: coreframe.Pipeline, passages: list[Passage]) -> float:
    documents = [passage.marked() for passage in passages]
    pipeline.process_batch(documents, existing="extend")
    return sum(map(Passage.is_right, passages, documents)) / len(passages)


def examples(paper: str) -> dict[str, Passage]:
    """Read the numbered examples, whose mentions stand in brackets, out of the paper's text."""
    found = {}
    for number, printed in re.findall(
        r"^\s*\((\d+)\)\. (.+?)\n(?=\s*(?:“|Fig|Similarly))", paper, re.M | re.S
    ):
        text, spans = "", []
        printed = re.sub(r"^[ab] (?=\[)", "", printed, flags=re.MULTILINE)
        for place, part in enumerate(re.split(r"[\[\]]", " ".join(printed.split()))):
            if place % 2:
                spans.append((len(text), len(text) + len(part)))
            text += part
        found[number] = Passage(text, spans, number not in _KEPT_APART)
    return found


def outcomes(pipeline: coreframe.Pipeline, number: str, passage: Passage) -> list[bool]:
    """Say whether it comes out as printed from raw text, and with its spans given."""
    raw = pipeline(passage.text)
    if number == _NOT_A_LINK:
        found = {(m.begin, m.end) for chain in raw.chains for m in chain}
        return [found.issuperset(passage.spans)]
    return [passage.is_right(raw), passage.is_right(pipeline(passage.marked(), existing="extend"))]


def table_one(paper: str) -> list[bool]:
    """Say for each row after the first whether exact morphology match gives the printed answer."""
    first, *others = _TABLE_ROW.findall(paper)
    return [_match([first, row]) == (row[4] == "yes") for row in others]


def _match(rows: list[tuple[str, ...]]) -> bool:
    document = Document("\n".join(row[0] for row in rows))
    lemmas = [lemma for row in rows for lemma in row[1].split()]
    words = zip(re.finditer(r"\S+", document.text), lemmas, strict=True)
    document.set_tokens(Token(w.start(), w.end(), w[0], lemma, "NOUN") for w, lemma in words)
    document.set_sentences(Sentence(*line.span()) for line in re.finditer(".+", document.text))
    for sentence, (_, _, number, definite, _) in zip(document.sentences, rows, strict=True):
        mention = document.mention(sentence.tokens)
        mention.number, mention.definite = number[:4].title(), definite[:3].title()
        document.mentions.append(mention)
    Sieves(["exact_morphology"]).process(document)
    return bool(document.links)
