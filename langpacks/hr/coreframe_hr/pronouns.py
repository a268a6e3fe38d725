"""Croatian pronouns, and what they say about the entity that they stand for."""

import re
from typing import NamedTuple

from coreframe import Kind, Token


class Pronoun(NamedTuple):
    kind: Kind
    person: str = "3"
    number: str | None = None
    """Like `gender`: None where the word's own features tell it."""
    gender: str | None = None


_PRONOUNS = {
    "ja": Pronoun(Kind.PRONOUN, "1", "Sing", ""),
    "mi": Pronoun(Kind.PRONOUN, "1", "Plur", ""),
    "ti": Pronoun(Kind.PRONOUN, "2", "Sing", ""),
    "vi": Pronoun(Kind.PRONOUN, "2", "Plur", ""),
    "on": Pronoun(Kind.PRONOUN),
    "oni": Pronoun(Kind.PRONOUN, "3", "Plur"),
    "sebe": Pronoun(Kind.PRONOUN, "", "", ""),
    "koji": Pronoun(Kind.RELATIVE),
    "što": Pronoun(Kind.RELATIVE, "3", "", ""),
    "čiji": Pronoun(Kind.RELATIVE, "3", "", ""),
    # A possessive agrees with the thing owned, so only its stem tells of the owner.
    "moj": Pronoun(Kind.POSSESSIVE, "1", "Sing", ""),
    "naš": Pronoun(Kind.POSSESSIVE, "1", "Plur", ""),
    "tvoj": Pronoun(Kind.POSSESSIVE, "2", "Sing", ""),
    "vaš": Pronoun(Kind.POSSESSIVE, "2", "Plur", ""),
    "njegov": Pronoun(Kind.POSSESSIVE, "3", "Sing", "Masc"),
    "njezin": Pronoun(Kind.POSSESSIVE, "3", "Sing", "Fem"),
    "njen": Pronoun(Kind.POSSESSIVE, "3", "Sing", "Fem"),
    "njihov": Pronoun(Kind.POSSESSIVE, "3", "Plur", ""),
    "svoj": Pronoun(Kind.POSSESSIVE, "", "", ""),
}
DEMONSTRATIVES = frozenset({"ovaj", "taj", "onaj"})
REFLEXIVES = frozenset({"sebe", "svoj"})
_ACRONYM_POSSESSIVE = re.compile(r"[A-ZČĆĐŠŽ]-j?[oe]v([aeiou]|o[gjm]|i[hm]|ima)?$")


def pronoun(token: Token) -> Pronoun | None:
    """Describe a personal, possessive or relative pronoun. The particle `se` is none."""
    if token.upos not in ("PRON", "DET") or token.form.lower() == "se":
        return None
    return _PRONOUNS.get(token.lemma.lower())


def is_possessive_adjective(token: Token) -> bool:
    """Taggers often miss `Poss` on a rare name, so its spelling counts too."""
    if token.upos != "ADJ":
        return "-" in token.form and bool(_ACRONYM_POSSESSIVE.search(token.form))
    named = token.form[0].isupper() and token.lemma.endswith(("ov", "ev", "in"))
    return token.feats.get("Poss") == "Yes" or (named and token.lemma.lower() != "nov")
