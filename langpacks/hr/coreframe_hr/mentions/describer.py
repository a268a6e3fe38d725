"""Gives each mention its head, kind and agreement features."""

from collections.abc import Sequence

from coreframe import Annotator, Document, Kind, Layer, Mention, Token
from coreframe_hr.mentions.phrases import LONGEST, NOUNS
from coreframe_hr.pronouns import is_possessive_adjective, pronoun

_AMOUNTS = frozenset({"tisuća", "milijun", "milijarda", "posto"})


class Describer(Annotator):
    """Goes by word order and morphology, so that a given span needs no tree that agrees with it."""

    requires = frozenset({Layer.MENTIONS, Layer.LEMMAS, Layer.UPOS, Layer.FEATURES})
    uses = frozenset({Layer.ENTITIES})
    provides = frozenset({Layer.DESCRIPTIONS})

    def process(self, document: Document) -> None:
        types = {token: entity.type for entity in document.entities for token in entity.tokens}
        for mention in document.mentions:
            tokens = mention.tokens[:LONGEST]
            head = mention.head = _head(tokens)
            after = tokens[head.index - tokens[0].index + 1 :]
            mention.entity_type = types.get(head, "")
            mention.person = "3"
            mention.number = head.feats.get("Number", "")
            mention.gender = head.feats.get("Gender", "")
            if head.upos in ("PRON", "DET"):
                _describe_pronoun(mention)
            elif len(tokens) == 1 and is_possessive_adjective(head):
                mention.kind, mention.number = Kind.POSSESSIVE, "Sing"
                mention.gender = "" if head.lemma.endswith("in") else "Masc"
            elif _is_coordination(head, after, types):
                mention.kind, mention.number = Kind.COORDINATION, "Plur"
            else:
                named = head.upos == "PROPN" or head in types
                mention.kind = Kind.NAME if named or personal_name(mention, types) else Kind.NOMINAL
                if head.lemma in _AMOUNTS or any(
                    _counts(t) for t in tokens if t.index < head.index
                ):
                    mention.number = "Plur"


def personal_name(mention: Mention, types: dict[Token, str]) -> list[Token]:
    """Return the name of the person meant, as in `predsjednik Srbije Boris Tadić`."""
    head, name = mention.head, []
    for token in reversed(mention.tokens[:LONGEST]):
        if types.get(token) == "PER" and token.upos != "ADJ":
            name.append(token)
        elif name or head.upos != "PROPN":
            break
    name.reverse()
    if not name or head in name:
        return name
    case = head.feats.get("Case")
    agrees = name[0].feats.get("Case") in (case, "Nom", None)
    title = mention.tokens[
        head.index - mention.tokens[0].index : name[0].index - mention.tokens[0].index
    ]
    # In `sastanak s premijerom Perićem`, the name is another noun's.
    taken = name[0].head not in (head, None) and any(token.upos == "ADP" for token in title)
    return name if agrees and not taken and head.feats.get("Number") != "Plur" else []


def _head(tokens: Sequence[Token]) -> Token:
    """A Croatian noun phrase has its head before any other noun."""
    for token in tokens:
        if token.upos in NOUNS and token.lemma not in _AMOUNTS:
            return token
        if token.upos == "ADP" and token.index > tokens[0].index:
            before = tokens[token.index - tokens[0].index - 1]
            if before.upos in ("DET", "PRON", "NUM"):
                return before
    words = [token for token in tokens if token.upos not in ("PUNCT", "ADP")] or list(tokens)
    return next((token for token in words if token.upos in ("PRON", "X")), words[-1])


def _counts(token: Token) -> bool:
    return (token.upos == "NUM" and token.lemma not in ("jedan", "1")) or token.lemma in _AMOUNTS


def _is_coordination(head: Token, after: Sequence[Token], types: dict[Token, str]) -> bool:
    """`Bosna i Hercegovina` is one name: the entity covers its conjunction."""
    if any(token.upos == "CCONJ" and token not in types for token in after):
        conjuncts = (token for token in after if token.relation == "conj" and token.head is head)
        return any(conjuncts) or (after[0].upos == "CCONJ" or after[0].form == ",")
    return False


def _describe_pronoun(mention: Mention) -> None:
    head = mention.head
    if listed := pronoun(head):
        mention.kind, mention.person = listed.kind, listed.person
        if listed.number is not None:
            mention.number = listed.number
        if listed.gender is not None:
            mention.gender = listed.gender
    else:
        mention.kind, mention.person = Kind.PRONOUN, head.feats.get("Person", "3")
        if head.feats.get("Poss") == "Yes":
            mention.kind = Kind.POSSESSIVE
            mention.number = head.feats.get("Number[psor]", "")
            mention.gender = head.feats.get("Gender[psor]", "")
