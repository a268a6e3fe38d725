"""Basque dates, times and amounts, found by patterns over classes of words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from coreframe import NamedEntity, Token

_ENDING = (
    r"-?(?:r?(?:a|e|ea|ee|eta))?"
    r"(?:k|n|z|i|ri|ko|go|r?en|r?ekin|r?entzat|ra|rako|raino|rantz|tik|tako|tan|koa[kn]?|gatik)?"
)
_UNITS = "bat|bi|hiru|lau|bost|sei|zazpi|zortzi|bederatzi"
_TEENS = "hamar|hamaika|hama(?:bi|hiru|lau|bost|sei|zazpi)|hemezortzi|hemeretzi"
_SCORES = "(?:h|berr|hirur|laur)ogei(?:ta)?"
_HUNDREDS = "(?:berr|hirur|laur|bost|seir?|zazpir?|zortzir?|bederatzir?)?ehun"
_DIGITS = r"\d+(?:[.,]\d+)*"

# Each word gets the letter of the first class whose stem, with any case ending, spells it.
_CLASSES = {
    "Y": r"(?:1\d|20)\d\d(?:-\d\d(?:\d\d)?)?",
    "I": r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/\d{2,4}",
    "C": r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?",
    "P": rf"%{_DIGITS}",
    "p": "%|ehuneko",
    "d": r"[0-2]?\d|3[01]",
    "N": _DIGITS,
    "O": r"[ivx]+\.|\d+\.|\d+garren",
    "n": f"{_UNITS}|{_TEENS}|{_SCORES}|{_HUNDREDS}|mila|milioi|miloi|bilioi",
    "M": "urtarril|otsail|martxo|apiril|maiatz|ekain|uztail|abuztu|irail|urri|azaro|abendu",
    "W": "astelehen|astearte|asteazken|ostegun|ostiral|larunbat|igande",
    "y": "urte",
    "c": "mende|hamarkad",
    "E": "euro|dolar|pezet|libera|libra|franko|yen|yuan|errublo|peso|zentimo|usd|eur",
    "$": "[$€£]",
    "U": "(?:kilo|zenti|mili)?(?:metro|gramo|litro)|kilo|ton|hektare|gradu|mili|km|kg|cm|mm",
    "q": "koadro|karratu|kubiko|esterlin",
    "T": "segundo|minutu|ordu|egun|aste|hilabete",
}
_WORD = re.compile("|".join(f"({stems}){_ENDING}" for stems in _CLASSES.values()))
_LETTERS = list(_CLASSES)
# Three more letters: & is "eta", D a declined year, and A a month in the genitive.
_NUMBER = "[YdNn](?:&?n){0,6}"
_YEAR = "(?:D|[YO]y)"
_PATTERNS = {
    "MONEY": rf"{_NUMBER}[E$]q?|\${_NUMBER}",
    "PERCENT": f"P|p{_NUMBER}|[dN]p",
    "TIME": "C",
    "DATE": f"I|{_YEAR}?(?:A[dn]|Md|[AM])|{_YEAR}|Oc|Y(?![nEUT_])|W",
    "QUANTITY": f"{_NUMBER}(?:Uq?|[Ty])",
}
_ENTITY = re.compile("|".join(f"(?P<{label}>{pattern})" for label, pattern in _PATTERNS.items()))


@lru_cache(maxsize=50_000)
def _letter(form: str, upos: str) -> str:
    """Return a word's class: _ for any other noun, which a number counts, and . for the rest."""
    lower = form.lower()
    match = _WORD.fullmatch(lower)
    letter = _LETTERS[match.lastindex - 1] if match and match.lastindex else ""
    if letter == "Y" and not lower[-1].isdigit():
        return "D"
    if letter == "M" and lower.endswith("aren"):
        return "A"
    # "Urri" is also "scarce", and "Ekain" a first name.
    if letter and (letter != "M" or upos not in ("ADJ", "ADV", "DET", "VERB", "PROPN")):
        return letter
    return "&" if lower == "eta" else "_" if upos == "NOUN" else "."


def find_amounts(tokens: Sequence[Token]) -> Iterator[NamedEntity]:
    letters = "".join([_letter(token.form, token.upos) for token in tokens])
    for match in _ENTITY.finditer(letters):
        first, last = tokens[match.start()], tokens[match.end() - 1]
        yield NamedEntity(first.begin, last.end, str(match.lastgroup))
