"""Gives each Basque mention its head, kind, number and definiteness."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from coreframe import Document, Kind, Mention, NamedEntity, Token
from coreframe.ud import Describer as UdDescriber

WORDS = Path(__file__).with_name("words")
NAME_TYPES = ("PER", "ORG", "LOC", "MISC")
COORDINATORS = frozenset({"eta", "edo", "edota", "zein", "nahiz", "ala"})

_ATTRIBUTIVE = ("Gen", "Loc")
_VERBAL_NOUN = re.compile(r"t[zs]?e(a|ak|a?rik|aren|ari|arekin|az|an|tik|agatik)?$")
_ELIDED_NOUN = re.compile(r"([kg]o|ren)(a|ak|ek|ari|ei|aren|en|arekin|ekin)$")
_SINGULAR_ENDING = re.compile(r"((?<=r)r|)(?:(a.*|ean)|e?(?:ko|tik|ra\w*))")
_RELATIVE_PRONOUN = re.compile(r"zeina\w*|zeine\w*|zeintzu\w*")
_INDEFINITE = {"bat": "Sing", "batzuk": "Plur", "zenbait": "Plur", "hainbat": "Plur"}


class Describer(UdDescriber):
    """Basque is head-final, and only the last word of a phrase shows its case and number."""

    def __init__(self, words: Path = WORDS, extra_words: Path | None = None) -> None:
        super().__init__(words, extra_words)

    def process(self, document: Document) -> None:
        super().process(document)
        document.dictionary_forms = {
            token: form
            for token in document.tokens
            if token.form[:1].isupper() and (form := _with_article(token))
        }

    def describe(self, mention: Mention, entities: Mapping[Token, NamedEntity]) -> None:
        words = [token for token in mention.tokens if token.upos != "PUNCT"] or list(mention.tokens)
        words = _before_relative_pronoun(words)
        last = words[-1]
        group = final_group(words)
        nouns = [token for token in group if token.upos in ("NOUN", "PROPN")]
        name = _name(words, group, nouns, entities)
        if name and nouns and name is not nouns[-1] and self._is_part(nouns[-1]):
            name = None
        mention.head = name or (nouns[-1] if nouns else last)
        mention.entity_type = entities[mention.head].type if mention.head in entities else ""
        mention.person, mention.gender = "3", ""
        mention.number, mention.definite = _number_and_definiteness(group)
        listed = self._pronoun(last) if len(words) == 1 else []
        if conjuncts(words, entities) > 1:
            mention.kind, mention.number, mention.entity_type = Kind.COORDINATION, "Plur", ""
        elif len(words) == 1 and last.form.lower() in self.words["place_adverbs"]:
            mention.kind, mention.number, mention.definite = Kind.ADVERB, "", ""
        elif len(words) == 1 and _RELATIVE_PRONOUN.fullmatch(last.form):
            mention.kind = Kind.RELATIVE
        elif listed:
            mention.kind = Kind.POSSESSIVE if last.feats.get("Case") == "Gen" else Kind.PRONOUN
            mention.definite = "Def"
            self.assign(mention, listed)
        elif name:
            mention.kind, mention.definite = Kind.NAME, "Def"
            if mention.entity_type == "PER":
                mention.number = "Sing"
                given_name = entities[name].tokens[0]
                self.assign(mention, self.words["genders"].values(given_name.lower_lemma))
        elif nouns:
            mention.kind = Kind.ELLIPSIS if lacks_its_noun(last) else Kind.NOMINAL
        elif last.upos in ("VERB", "AUX") and _VERBAL_NOUN.search(last.form):
            mention.kind = Kind.VERBAL
        elif last.upos == "PRON":
            mention.kind = Kind.PRONOUN
        else:
            mention.kind = Kind.NOMINAL if last in entities else Kind.ELLIPSIS

    def _is_part(self, noun: Token) -> bool:
        """Tolosa iparraldea is not Tolosa."""
        return noun.form.islower() and noun.lower_lemma in self.words["spatial_modifiers"]

    def _pronoun(self, token: Token) -> Sequence[str]:
        if token.upos in ("PROPN", "VERB", "AUX"):
            return []
        pronouns = self.words["pronouns"]
        return pronouns.values(token.form.lower()) or pronouns.values(token.lower_lemma)


def _with_article(token: Token) -> str:
    """Udalaren is cited as Udala. A local case hides the article, which a common noun then has."""
    lemma, form = token.lemma, token.form.lower()
    if not lemma or lemma.endswith("a") or not form.startswith(token.lower_lemma):
        return ""
    ending = _SINGULAR_ENDING.fullmatch(form, len(lemma))
    if not ending or not (ending[2] or token.upos in ("NOUN", "ADJ")):
        return ""
    return lemma + (ending[1] + "a")


def _before_relative_pronoun(words: list[Token]) -> list[Token]:
    """A relative clause follows its noun only after zeina and its forms."""
    places = (p for p in range(1, len(words)) if _RELATIVE_PRONOUN.fullmatch(words[p].form))
    return words[: next(places, len(words))]


def final_group(words: Sequence[Token]) -> Sequence[Token]:
    """Return the words after the last genitive, clause or conjunction: the noun and its own."""
    start = len(words) - 1
    if words[-1].upos in ("VERB", "AUX"):
        return words[start:]
    while start and _is_bare(words[start - 1]):
        start -= 1
    return words[start:]


def _is_bare(token: Token) -> bool:
    if token.upos in ("VERB", "AUX", "ADP", "CCONJ"):
        return False
    return token.feats.get("Case", "Abs") == "Abs" or token.form.lower() == token.lower_lemma


def conjuncts(words: Sequence[Token], entities: Mapping[Token, NamedEntity]) -> int:
    """Count the members of a coordination, but not of one among the modifiers or in a name."""
    place = next((p for p in range(len(words) - 2, 0, -1) if words[p].form in COORDINATORS), 0)
    if not place:
        return 1
    before, coordinator, after = words[place - 1], words[place], words[place + 1 :]
    cases = before.feats.get("Case", ""), after[-1].feats.get("Case", "")
    if (
        (coordinator in entities and entities[coordinator].type != "PER")
        or (cases[0] and cases[0] != cases[1] and not (cases[0] == "Abs" and _is_bare(before)))
        or (before.upos in ("VERB", "AUX", "ADV") and after[-1].upos not in ("VERB", "AUX"))
        or after[0].upos == before.upos == "ADJ"
    ):
        return 1
    first, last = words[0].index, words[-1].index
    members = [t for t in words if t.relation == "conj" and t.head and t.head.index >= first]
    top = members[-1].head if members else None
    if top and top.head and first <= top.head.index <= last and cases[0] != cases[1]:
        return 1
    return max(2, 1 + sum(member.head is top for member in members))


def _name(
    words: Sequence[Token],
    group: Sequence[Token],
    nouns: Sequence[Token],
    entities: Mapping[Token, NamedEntity],
) -> Token | None:
    """Return the last word of the name that the mention bears, beside any title or role."""
    if not nouns and group[-1] not in entities:
        return None
    for token in reversed(words):
        entity = entities.get(token)
        if entity and entity.type == "PER" and token is entity.tokens[-1]:
            # A role with its own modifiers may follow: Miren Etxeberria Bilboko alkatea.
            leads = entity.tokens[0] is words[0] and token.feats.get("Case") not in _ATTRIBUTIVE
            if token in group or (leads and _is_bare(token)):
                return token
    for token in reversed(nouns or group):
        if token.upos == "PROPN" or (
            token in entities and entities[token].type in NAME_TYPES and not token.form.islower()
        ):
            return token
    return None


def _number_and_definiteness(group: Sequence[Token]) -> tuple[str, str]:
    last = group[-1]
    for token in (last, group[0]):
        if token.lower_lemma in _INDEFINITE:
            return _INDEFINITE[token.lower_lemma], "Ind"
    number, definite = last.feats.get("Number", ""), last.feats.get("Definite", "")
    counted = any(token.feats.get("NumType") == "Card" for token in group)
    if len(group) == 1:
        counted = counted and last.form.isalpha()
    return number or ("Plur" if counted else ""), definite


def lacks_its_noun(token: Token) -> bool:
    """Bilbokoak, "those of Bilbao": the ending follows a genitive that the lemma does not have."""
    ending = _ELIDED_NOUN.search(token.form)
    return bool(ending and token.lemma and ending.start() >= len(token.lemma) - 1)
