"""Word-level cues, for linear scorers of where mentions begin and end."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from coreframe import Document, Token
from coreframe.learning import Floats, LexicalScorer

QUESTIONS = ("begins", "ends", "alone", "joins_next", "ends_longer")
_EDGE = ("",) * 6


def word_cues(document: Document) -> Iterator[list[str]]:
    places = {t: f"{e.type}{t is e.tokens[0]:d}" for e in document.entities for t in e.tokens}
    for sentence in document.sentences:
        facts = [
            _EDGE,
            _EDGE,
            *(_facts(t, places.get(t, "")) for t in sentence.tokens),
            _EDGE,
            _EDGE,
        ]
        for place, token in enumerate(sentence.tokens, 2):
            form, word, shape, role, ending, name = facts[place]
            before, after = facts[place - 1], facts[place + 1]
            governor = token.head
            above = (governor.lower_lemma, governor.upos, governor.deprel) if governor else _EDGE
            yield (
                [
                    f"f{form}",
                    f"l{word}",
                    f"e{ending}{token.upos}",
                    f"E{form[-2:]}{role}",
                    f"r{shape}{role}",
                    f"n{name}|{after[5]}|{shape}",
                    f"N{before[5]}|{name}",
                    f"b{before[0]}",
                    f"a{after[0]}",
                    f"L{after[1]}{after[3][:4]}",
                    f"B{before[2]}|{shape}",
                    f"A{shape}|{after[2]}",
                    f"x{before[3]}|{role}",
                    f"y{role}|{after[3]}",
                    f"p{before[4]}|{token.upos}",
                    f"q{after[4]}|{token.upos}",
                    f"u{facts[place - 2][2]}|{before[2]}",
                    f"v{after[2]}|{facts[place + 2][2]}",
                    f"g{role}{above[1]}{above[2]}",
                    f"G{form}|{above[0]}",
                    f"w{word}|{after[1]}",
                ]
            )


class WordScorer:
    """The scorers of all `QUESTIONS` together, so that each cue is looked up once."""

    def __init__(self, scorers: Sequence[LexicalScorer]) -> None:
        cues = dict.fromkeys(chain.from_iterable(scorer.weights for scorer in scorers))
        self._rows = {cue: row for row, cue in enumerate(cues, 1)}
        self._weights = np.zeros((len(cues) + 1, len(scorers)), np.float32)
        for column, scorer in enumerate(scorers):
            rows = list(map(self._rows.__getitem__, scorer.weights))
            self._weights[rows, column] = list(scorer.weights.values())
        self._biases = np.array([scorer.bias for scorer in scorers])

    def score(self, document: Document) -> Floats:
        cues = chain.from_iterable(word_cues(document))
        rows = np.fromiter(map(self._rows.get, cues, repeat(0)), np.int32)
        by_cue = rows.reshape(len(document.tokens), -1).T
        return np.asarray(sum((self._weights[found] for found in by_cue), self._biases))


def _facts(token: Token, name: str) -> tuple[str, ...]:
    form = token.form.lower()
    distance = max(-2, min(2, token.head.index - token.index)) if token.head else 0
    shape = f"{token.upos}{token.feats.get('Case', '')}{token.form[:1].isupper():d}"
    if token.upos == "PUNCT":
        shape = form
    return form, token.lower_lemma, shape, f"{token.deprel}{distance}", form[-3:], name


def answers(spans: Collection[Sequence[int]], length: int) -> Floats:
    """Return a row for each word, with the answer to each of `QUESTIONS`."""
    table = np.zeros((length, len(QUESTIONS)))
    for first, last in spans:
        table[first, 0] = table[last, 1] = table[last, 2 if first == last else 4] = 1
        table[first:last, 3] = 1
    return table
