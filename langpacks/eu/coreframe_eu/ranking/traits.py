"""What the ranker knows about each mention by itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from coreframe import Kind
from coreframe.learning import Floats
from coreframe.sieves import Discourse, Profile, Voice, WordList
from coreframe_eu.describer import NAME_TYPES, final_group
from coreframe_eu.endings import ENDINGS, Marking
from coreframe_eu.ranking.phrases import Phrases

CLASSES = (
    *("person", "group", "location", "time", "artifact", "communication", "act", "event"),
    *("cognition", "state", "attribute", "possession", "animal", "object", "quantity"),
)
_CLASS_OF_TYPE = {"PER": "person", "ORG": "group", "LOC": "location", "DATE": "time"}
_CLASS_OF_TYPE |= {"TIME": "time", "MONEY": "possession", "QUANTITY": "quantity"}
_KINDS = [kind for kind in Kind if kind is not Kind.ZERO]
_CHOICES = (
    *_KINDS,
    *NAME_TYPES,
    *("Sing", "Plur", "Def", "Ind", "1", "2", "DATE"),
    *("nsubj", "obj", "obl", "nmod", "appos", "conj"),
    *("Erg", "Abs", "Gen", "Loc", "Ine", "Dat", "Par"),
    *("bera", "hori", "hau", "hura", "bat", "beste"),
)
_COLUMN = {choice: column for column, choice in enumerate(_CHOICES)}
_DETERMINERS = {"horiek": "hori", "hauek": "hau", "haiek": "hura", "batzuk": "bat"}
_DETERMINERS |= {"berak": "bera", "eurak": "bera", "beraiek": "bera"}
_POINTERS = frozenset({"hori", "hau", "hura", "horiek", "hauek", "haiek", "bera"})


def classes(mention: Profile, lexicon: WordList) -> tuple[float, ...]:
    """Return the share of the head's senses in each class. A name goes by its type."""
    if typed := _CLASS_OF_TYPE.get(mention.mention.entity_type):
        return _shares((typed,))
    if mention.mention.person in ("1", "2"):
        return _shares(("person",))
    if mention.kind is Kind.ADVERB:
        return _shares(("location",))
    return _shares(() if mention.pronominal else lexicon.values(mention.head))


@lru_cache(maxsize=5000)
def _shares(senses: tuple[str, ...]) -> tuple[float, ...]:
    return tuple(senses.count(name) / (len(senses) or 1) for name in CLASSES)


def trait_table(discourse: Discourse, voices: Sequence[Voice | None]) -> Floats:
    profiles, sentences = discourse.profiles, discourse.document.sentences
    reporting = discourse.words["reporting_verbs"]
    heads, words = Counter(p.head for p in profiles), Counter(p.words for p in profiles)
    seen: Counter[object] = Counter()
    latest: dict[str, int] = {}
    met: set[str] = set()
    marks = np.zeros((len(profiles), len(_CHOICES)), np.float32)
    rows, outer_end = [], 0
    for profile in profiles:
        mention, top, last = profile.mention, profile.top, profile.tokens[-1]
        group = final_group(profile.tokens)
        facts = (
            profile.kind,
            mention.entity_type,
            mention.number,
            mention.definite,
            mention.person,
            top.relation,
            last.feats.get("Case", ""),
            _determiner(profile),
            "beste" if "beste" in profile.words else "",
        )
        marks[profile.index, [_COLUMN[fact] for fact in facts if fact in _COLUMN]] = 1
        rows.append(
            (
                mention.confidence,
                len(profile.words),
                len(group),
                len(profile.names),
                len(profile.numerals),
                min(profile.sentence, 3),
                min(mention.tokens[0].index - sentences[profile.sentence].tokens[0].index, 20),
                discourse.depths[top.index],
                mention.end <= outer_end,
                voices[top.index] is not None,
                top.head is not None and top.head.lemma in reporting,
                discourse.subject_of(top) is not None,
                profile.head_token.feats.get("Animacy") == "Anim",
                min(heads[profile.head], 10),
                min(words[profile.words], 10),
                min(seen[profile.head], 5),
                min(seen[profile.words], 5),
                min(seen[profile.entity], 10),
                min(len(profile.entity.members), 15),
                len(profile.content - met),
                # The same ending marks the absolutive plural and the ergative singular.
                last.form.endswith("ak"),
                any(token.feats.get("NumType") == "Ord" for token in profile.tokens),
                any(token.upos == "ADJ" for token in group),
                any(token.upos == "VERB" for token in profile.tokens),
                _determiner(profile) in ("hori", "hau", "hura"),
                min(profile.sentence - latest.get(profile.head, -30), 30),
                # A corpus marks a common -ko phrase inside another only if it corefers.
                discourse.document.mentions_given
                and mention.end < outer_end
                and profile.kind is not Kind.NAME
                and last.form.endswith(("ko", "go")),
            )
        )
        seen.update((profile.head, profile.words, profile.entity))
        latest[profile.head] = profile.sentence
        met |= profile.content
        outer_end = max(outer_end, mention.end)
    return np.hstack([marks, np.array(rows, np.float32)])


def _determiner(profile: Profile) -> str:
    word = profile.words[-1]
    return "" if profile.tokens[-1].upos == "NOUN" else _DETERMINERS.get(word, word)


def phrase_table(phrases: Phrases) -> Floats:
    """Return each mention's place among the others, and how new its roots are to the text."""
    discourse, roots = phrases.discourse, phrases.roots
    tokens, nouns = discourse.document.tokens, phrases.noun.tolist()
    as_noun, anywhere = Counter(roots[noun] for noun in nouns), Counter(roots)
    debut = {root: place for place, root in reversed(list(enumerate(roots)))}
    seen: Counter[str] = Counter()
    rows = []
    for profile, noun, content, own, inner in zip(
        discourse.profiles, nouns, phrases.content, phrases.own, phrases.inner, strict=True
    ):
        span, root = profile.mention.tokens, roots[noun]
        start = span[0].index
        rows.append(
            (
                len(inner),
                len(inner) > 1 and phrases.last[inner[-1]] == span[-1].index,
                len(own),
                len(content),
                sum(phrases.capitals[word] for word in own),
                sum(phrases.capitals[word] for word in content),
                sum(roots[word][:1].isdigit() for word in content),
                phrases.capitals[noun],
                tokens[noun].form[:2].isupper(),
                len(span) > 1 and any(token.lower_lemma in _POINTERS for token in span[-2:]),
                min(as_noun[root], 12),
                min(anywhere[root], 15),
                min(seen[root], 6),
                debut[root] < start,
                sum(debut[roots[word]] >= start for word in content),
                sum(debut[roots[word]] >= start for word in own),
                min(profile.sentence, 20),
                min(profile.index, 30),
            )
        )
        seen[root] += 1
    outer, nested = phrases.outer, phrases.outer >= 0
    markings = np.array([ENDINGS[phrases.endings[word]] for word in phrases.last])
    columns = [
        np.array(rows, np.float32),
        nested,
        nested & (phrases.first[outer] == phrases.first),
        nested & (phrases.last[outer] == phrases.last),
        phrases.rarities[phrases.noun],
        markings[:, None] == np.arange(len(Marking)),
    ]
    return np.column_stack(columns)
