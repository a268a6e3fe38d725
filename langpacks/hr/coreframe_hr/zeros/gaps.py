"""Clauses without a subject, and the mentions that could fill the gap."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreframe import Document, Token
from coreframe.learning import Floats, Integers
from coreframe.pairs import lemma
from coreframe_hr import tags
from coreframe_hr.clauses import NOTHING, agreement_of, is_predicate
from coreframe_hr.features.profiles import profiles

_BEFORE, _AFTER = 20, 4
_MOST_CHILDREN = 12


class Gaps:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.profiles, self.clauses = profiles(document)
        self.predicates = [token for token in document.tokens if self._lacks_subject(token)]
        self.verbs = [_main_verb(token) for token in self.predicates]
        self.top = np.array([profile.top.index for profile in self.profiles], int)
        starts = [mention.tokens[0].index for mention in document.mentions]
        self._next = np.searchsorted(starts, [verb.index for verb in self.verbs])
        window = self._next[:, None] + np.arange(-_BEFORE, _AFTER)
        self.gap, column = np.nonzero((window >= 0) & (window < len(starts)))
        """With `mention`, the candidate pairs."""
        self.mention: Integers = window[self.gap, column]

    def _lacks_subject(self, token: Token) -> bool:
        if (
            self.clauses.subject[token.index] != NOTHING
            and self.clauses.predicate[token.index] == token.index
        ):
            return False
        auxiliary = any(child.relation in ("aux", "cop") for child in token.children)
        finite = auxiliary or (
            token.upos in ("VERB", "AUX") and token.feats.get("VerbForm") in ("Fin", "Part")
        )
        return finite and is_predicate(token) and agreement_of(token).person in ("3", "")

    def words(self) -> list[list[str]]:
        """Sparse features that tell a dropped subject from an impersonal or a shared one."""
        rows = []
        for token in self.predicates:
            shown = agreement_of(token)
            children = token.children[:_MOST_CHILDREN]
            small = " ".join(
                sorted(lemma(c) for c in children if c.relation in ("mark", "cc", "expl"))
            )
            rows.append(
                [
                    f"l {lemma(token)}",
                    f"f {token.form.lower()}",
                    f"a {token.upos} {shown.gender} {shown.number}",
                    f"r {token.relation} {small}",
                    f"h {token.relation} {lemma(token.head) if token.head else ''}",
                    *(f"c {c.relation} {c.feats.get('Case') or lemma(c)}" for c in children),
                    *(f"k {c.relation} {lemma(c)}" for c in children if c.upos in ("PRON", "DET")),
                ]
            )
        return rows

    def rows(self, lexical: Floats) -> Floats:
        """Describe each candidate pair, given a score for each row of `words`."""
        clauses, mentions, gap, at = self.clauses, self.document.mentions, self.gap, self.mention
        shown = [agreement_of(token) for token in self.predicates]
        index = np.array([token.index for token in self.predicates], int)
        gender = (
            tags.GENDER(a.gender for a in shown)[gap],
            tags.GENDER(m.gender for m in mentions)[at],
        )
        number = (
            tags.NUMBER(a.number for a in shown)[gap],
            tags.NUMBER(m.number for m in mentions)[at],
        )
        genders, numbers = (np.where(a == b, 1, -1) * (a * b > 0) for a, b in (gender, number))
        subject = np.array([p.top.relation == "nsubj" for p in self.profiles], bool)[at]
        fits = (genders >= 0) & (numbers >= 0)
        sentence = np.array([m.sentence for m in mentions], int)
        roles = (clauses.controller, clauses.addressee, clauses.modified, clauses.speaker)
        of_gap = [
            lexical,
            tags.RELATION(token.relation for token in self.predicates),
            tags.UPOS(token.upos for token in self.predicates),
            [clauses.controller[n] == NOTHING for n in index],
            [clauses.quoted[n] for n in index],
            [
                t.index - self.document.sentences[t.sentence].tokens[0].index
                for t in self.predicates
            ],
        ]
        of_mention = [
            tags.RELATION(p.top.relation for p in self.profiles),
            tags.RELATION(p.top.head.relation if p.top.head else "" for p in self.profiles),
            tags.CASE(m.head.feats.get("Case", "") for m in mentions),
            tags.ENTITY(p.entity_type for p in self.profiles),
            tags.UPOS(m.head.upos for m in mentions),
            [p.sense.category == "person" for p in self.profiles],
            [m.confidence for m in mentions],
            [m.person == "3" for m in mentions],
            [clauses.quoted[n] for n in self.top],
        ]
        columns = [
            *gender,
            *number,
            genders,
            numbers,
            at - self._next[gap],
            self.top[at] - index[gap],
            sentence[at] - np.array([t.sentence for t in self.predicates], int)[gap],
            np.take(clauses.predicate, self.top[at]) == index[gap],
            *(np.take(role, index[gap]) == self.top[at] for role in roles),
            *(self._closer(marked) for marked in (subject, fits, subject & fits)),
            *(np.asarray(values)[gap] for values in of_gap),
            *(np.asarray(values)[at] for values in of_mention),
        ]
        return np.array(columns, np.float32).T

    def _closer(self, marked: NDArray[Any]) -> Integers:
        """How many marked candidates stand between each candidate and the verb."""
        total = np.cumsum(marked & (self.mention < self._next[self.gap]))
        closer: Integers = total[np.searchsorted(self.gap, self.gap, "right") - 1] - total
        return closer


def _main_verb(predicate: Token) -> Token:
    """The word that carries the label: a verb or participle, or else the copula."""
    if predicate.upos == "VERB" or predicate.feats.get("VerbForm") == "Part":
        return predicate
    return next((child for child in predicate.children if child.relation == "cop"), predicate)
