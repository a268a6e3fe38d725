"""Pairs of mentions that may never share a chain."""

from collections import defaultdict, deque
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from coreframe import Document, Kind
from coreframe_hr.features.profiles import Profile, profiles
from coreframe_hr.pronouns import REFLEXIVES

_RECENT_PEOPLE = 12
_DEEPEST = 8
_SIMILAR = 0.6  # Names this alike may be one name, misspelt or wrongly lemmatised.


def cannot_link(document: Document) -> Iterator[tuple[int, int]]:
    """Yield positions in `document.mentions`."""
    found, _ = profiles(document)
    yield from _nested(found)
    yield from _coarguments(found)
    yield from _different_people(found)


def _nested(found: list[Profile]) -> Iterator[tuple[int, int]]:
    """A phrase is not one of its own modifiers or members."""
    around: list[int] = []
    for j, inner in enumerate(found):
        while around and not found[around[-1]].mention.contains(inner.mention):
            around.pop()
        for i in around[-_DEEPEST:]:
            outer = found[i].mention
            modifies = inner.top.relation in ("nmod", "det", "amod") and not inner.person
            if outer.kind is Kind.COORDINATION or (
                modifies and outer.head is not inner.mention.head
            ):
                yield i, j
        around.append(j)


def _coarguments(found: list[Profile]) -> Iterator[tuple[int, int]]:
    """An object that is no reflexive is not the subject of its own verb."""
    subjects = {p.top.head: i for i, p in enumerate(found) if p.top.relation == "nsubj"}
    for j, profile in enumerate(found):
        is_object = profile.top.relation in ("obj", "iobj") and profile.lemma not in REFLEXIVES
        if (
            is_object
            and profile.top.head in subjects
            and profile.mention.kind is not Kind.POSSESSIVE
        ):
            yield subjects[profile.top.head], j


def _different_people(found: list[Profile]) -> Iterator[tuple[int, int]]:
    """Two full names are two people if their first names or their surnames are unlike."""
    recent: deque[int] = deque(maxlen=_RECENT_PEOPLE)
    namesakes: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_RECENT_PEOPLE))
    for j, profile in enumerate(found):
        name = profile.person
        if len(name) > 1 and len(name[0]) > 1:
            earlier = recent, namesakes[name[0]], namesakes[name[-1]]
            for i in sorted(set().union(*earlier)):
                other = found[i].person
                if not all(_among(name[end], other) or _among(other[end], name) for end in (0, -1)):
                    yield i, j
            for people in earlier:
                people.append(j)


def _among(word: str, name: list[str]) -> bool:
    return any(Indel.normalized_similarity(word, part) > _SIMILAR for part in name)
