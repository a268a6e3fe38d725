"""Clauses, their subjects, and who speaks them."""

import re
from typing import NamedTuple

from coreframe import Document, Token

_SPEECH = frozenset(
    re.findall(
        r"\w+",
        "kazati reći izjaviti dodati istaknuti isticati naglasiti tvrditi smatrati objasniti "
        "pojasniti poručiti zaključiti navesti navoditi govoriti priopćiti upozoriti napomenuti "
        "odgovoriti objašnjavati dodavati ocijeniti komentirati ispričati pričati priznati",
    )
)
_CLAUSE_RELATIONS = frozenset({"root", "ccomp", "advcl", "parataxis", "csubj"})
NOTHING = -1


class Clauses:
    """For each token, the indices of some words that govern it, or `NOTHING`."""

    def __init__(self, document: Document) -> None:
        size = len(document.tokens)
        self.predicate = [NOTHING] * size
        """The head of the token's clause."""
        self.subject = [NOTHING] * size
        """The subject of that clause."""
        self.controller = [NOTHING] * size
        """That subject, or else the subject of the nearest clause above that has one."""
        self.addressee = [NOTHING] * size
        """The object that a clause without a subject may be about: `pozvao je [Vladu] da ode`."""
        self.modified = [NOTHING] * size
        """The noun that the nearest adnominal clause belongs to."""
        self.speaker = [NOTHING] * size
        """The subject of the last verb of saying in the sentence, or in one just before."""
        self.quoted = [False] * size
        order = [token for token in document.tokens if token.head is None]
        for token in order:
            self._inherit(token)
            order += token.children
        self._find_speakers(document)

    def _inherit(self, token: Token) -> None:
        at, above = token.index, token.head
        if above is not None:
            for values in (
                self.predicate,
                self.subject,
                self.controller,
                self.addressee,
                self.modified,
            ):
                values[at] = values[above.index]
            if token.relation == "acl":
                self.modified[at] = above.index
        if token.children and is_predicate(token):
            self.predicate[at] = at
            self.subject[at] = next(
                (child.index for child in token.children if child.relation == "nsubj"), NOTHING
            )
            if self.subject[at] != NOTHING:
                self.controller[at], self.addressee[at] = self.subject[at], NOTHING
        if (
            above is not None
            and token.upos == "VERB"
            and self.subject[at] in (NOTHING, self.subject[above.index])
        ):
            roles = ("nmod",) if above.upos == "NOUN" else ("obj", "iobj")
            objects = (child.index for child in above.children[:20] if child.relation in roles)
            self.addressee[at] = next(objects, self.addressee[at])

    def _find_speakers(self, document: Document) -> None:
        speaker, age, quoted = NOTHING, 0, False
        for sentence in document.sentences:
            verbs = [token.index for token in sentence.tokens if token.lemma in _SPEECH]
            age = 0 if verbs else age + 1
            if verbs and self.controller[verbs[-1]] != NOTHING:
                speaker = self.controller[verbs[-1]]
            for token in sentence.tokens:
                if token.form == '"':
                    # The spacing tells an opening mark, so one stray mark spoils nothing after it.
                    quoted = document.text[token.end : token.end + 1].isalnum() or (
                        not quoted and token is sentence.tokens[0]
                    )
                self.quoted[token.index] = quoted
                self.speaker[token.index] = speaker if age <= 3 else NOTHING


class Agreement(NamedTuple):
    gender: str
    number: str
    person: str


def agreement_of(predicate: Token) -> Agreement:
    """What a predicate and its auxiliaries say about the subject."""
    verbs = [child for child in predicate.children if child.relation in ("aux", "cop")]
    if predicate.upos in ("VERB", "AUX", "ADJ"):
        verbs.append(predicate)
    return Agreement(
        *(
            next((verb.feats[name] for verb in verbs if name in verb.feats), "")
            for name in ("Gender", "Number", "Person")
        )
    )


def is_predicate(token: Token) -> bool:
    if token.relation == "xcomp":
        return False
    return (
        token.upos == "VERB"
        or token.relation in _CLAUSE_RELATIONS
        or any(child.relation in ("cop", "aux", "nsubj") for child in token.children)
    )
