"""Gives each mention its head, kind and agreement features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from coreframe.annotator import Annotator
from coreframe.document import Document, syntactic_head
from coreframe.layers import Layer
from coreframe.model import Kind, Mention, NamedEntity, Token
from coreframe.wordlists import WordLists

_TRAITS = {
    "number": ("sing", "dual", "plur"),
    "gender": ("masc", "fem", "neut", "com"),
    "person": ("1", "2", "3"),
}


class Describer(Annotator):
    """Describes mentions by UD features, where the lists `pronouns` and `genders` are silent."""

    requires = frozenset({Layer.MENTIONS, Layer.UPOS, Layer.DEPENDENCIES})
    uses = frozenset({Layer.LEMMAS, Layer.FEATURES, Layer.ENTITIES})
    provides = frozenset({Layer.DESCRIPTIONS})

    def __init__(self, words: Path | None = None, extra_words: Path | None = None) -> None:
        self.words = WordLists(words, extra_words)

    def process(self, document: Document) -> None:
        entities = {token: entity for entity in document.entities for token in entity.tokens}
        for mention in document.mentions:
            self.describe(mention, entities)

    def describe(self, mention: Mention, entities: Mapping[Token, NamedEntity]) -> None:
        head = mention.head = syntactic_head(mention.tokens)
        first, last = mention.tokens[0].index, mention.tokens[-1].index
        dependents = [child for child in head.children if first <= child.index <= last]
        name = [t for t in (head, *dependents) if t is head or t.relation == "flat"]
        listed = self.words["pronouns"].values(head.form.lower())
        mention.entity_type = entities[head].type if head in entities else ""
        mention.kind = _kind(head, dependents, name, listed)
        if mention.kind is Kind.COORDINATION:
            mention.number, mention.person, mention.entity_type = "Plur", "3", ""
        elif mention.kind in (Kind.PRONOUN, Kind.POSSESSIVE, Kind.RELATIVE):
            # A possessive determiner agrees with the thing owned, and says little of the owner.
            layer = "[psor]" if mention.kind is Kind.POSSESSIVE and head.upos != "PRON" else ""
            mention.number = head.feats.get("Number[psor]") or _single(head, "Number" + layer)
            mention.gender = head.feats.get("Gender[psor]") or _single(head, "Gender" + layer)
            mention.person = _single(head, "Person")
            self.assign(mention, listed)
        else:
            mention.number, mention.gender = _single(head, "Number"), _single(head, "Gender")
            mention.person = "3"
            mention.definite = _definiteness(head, dependents)
            if mention.kind is Kind.NAME:
                mention.number = mention.number or "Sing"
            for token in reversed(name):
                self.assign(mention, self.words["genders"].values(token.lower_lemma))

    @staticmethod
    def assign(mention: Mention, listed: Sequence[str]) -> None:
        """Set the number, gender and person that a word list gives without ambiguity."""
        if listed:
            for trait, values in _TRAITS.items():
                if found := set(listed).intersection(values):
                    setattr(mention, trait, found.pop().title() if len(found) == 1 else "")


def _single(token: Token, feature: str) -> str:
    value = token.feats.get(feature, "")
    return "" if "," in value else value


def _kind(head: Token, dependents: list[Token], name: list[Token], listed: Sequence[str]) -> Kind:
    if any(child.relation == "conj" for child in dependents):
        return Kind.COORDINATION
    if any(token.upos == "PROPN" for token in name):
        return Kind.NAME
    if head.upos in ("PRON", "DET") and all(c.relation in ("case", "punct") for c in dependents):
        in_clause = head.head is not None and head.head.deprel == "acl:relcl"
        sort = head.feats.get("PronType", "")
        if "Rel" in sort or (in_clause and "rel" in listed):
            return Kind.RELATIVE
        owns = head.feats.get("Poss") == "Yes" or head.deprel in ("det", "det:poss", "nmod:poss")
        return Kind.POSSESSIVE if owns else Kind.PRONOUN
    return {"VERB": Kind.VERBAL, "ADV": Kind.ADVERB}.get(head.upos, Kind.NOMINAL)


def _definiteness(head: Token, dependents: list[Token]) -> str:
    for token in (*(child for child in dependents if child.relation == "det"), head):
        if token.feats.get("Definite") in ("Def", "Ind"):
            return token.feats["Definite"]
        if token.feats.get("PronType") in ("Dem", "Ind"):
            return "Def" if token.feats["PronType"] == "Dem" else "Ind"
    return ""
