"""Gives all the declined forms of a name one spelling, however the lemmatiser cut each."""

from __future__ import annotations

import re
from collections import Counter

from coreframe import Document

_CASE_ENDING = re.compile(
    r"(?<=..)-?e?r?(k|i|en|ekin|entzat|engan|engana|engandik|n|ko|go|tik|dik|ra|rako|z|gatik)$"
)


def stem(word: str, *, name: bool) -> str:
    """Drop what declension blurs: a final a, a name's final e, and the doubling of a final r."""
    bare = word[:-1] if len(word) > 3 and word[-1] in ("ae" if name else "a") else word
    return bare[:-1] if bare.endswith("rr") else bare


def spellings(document: Document) -> list[str]:
    """Return each token's lemma, replaced by the document's commonest one with the same stem."""
    lemmas = [token.lower_lemma for token in document.tokens]
    nouns = [token for token in document.tokens if token.upos in ("NOUN", "PROPN")]
    counts = Counter(lemmas[token.index] for token in nouns)
    names = {lemmas[token.index] for token in nouns if token.upos == "PROPN"}
    stems = {word: stem(word, name=word in names) for word in counts}
    commonest: dict[str, str] = {}
    for word, _ in counts.most_common():
        commonest.setdefault(stems[word], word)
    named = {stems[word] for word in names}
    for token in nouns:
        found = stems[lemmas[token.index]]
        if token.upos == "PROPN" and token.feats.get("Case", "Abs") != "Abs":
            cut = stem(_CASE_ENDING.sub("", token.form.lower()), name=True)
            if len(cut) < len(found) and cut in named:
                found = cut
        lemmas[token.index] = commonest[found]
    return lemmas
