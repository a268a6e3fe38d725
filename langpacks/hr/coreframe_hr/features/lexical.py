"""Features of the words in two mentions."""

from collections.abc import Hashable, Sequence, Set
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel

from coreframe import Document, Kind
from coreframe.learning import Floats, Integers
from coreframe.pairs import Feature, agreement, each, same, shared, string_comparison
from coreframe.sieves import WordLists
from coreframe_hr import tags
from coreframe_hr.clauses import NOTHING
from coreframe_hr.features.profiles import Profile, profiles
from coreframe_hr.features.stemming import root, stem
from coreframe_hr.vectors import lemma_vectors

_CATEGORIES = tags.TagOrder(
    "person animal group location object artifact possession communication cognition act event "
    "process state attribute quantity time"
)
_LISTS = WordLists(Path(__file__).parents[1] / "lexicons")
_AXES = 4
_CONTEXT = 7
_TOPICAL = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "NUM"})
_PREFIX = 4  # Enough to bring `hrvatski`, `Hrvatska` and `Hrvat` together.


def _comparison(name: str, sets: Sequence[Set[Hashable]]) -> dict[str, Feature]:
    """How many items both mentions have, and how many only one of them."""
    count, sizes = shared(sets), np.array([len(items) for items in sets])
    last: list[Integers] = []

    def both(i: Integers, j: Integers) -> Integers:
        # The three features are asked about the same pairs, one after another.
        if not last or last[0] is not i or last[1] is not j:
            last[:] = i, j, count(i, j)
        return last[2]

    return {
        f"shared_{name}": both,
        f"{name}_only_in_first": lambda i, j: sizes[i] - both(i, j),
        f"{name}_only_in_second": lambda i, j: sizes[j] - both(i, j),
    }


def overlap(document: Document) -> dict[str, Feature]:
    found, _ = profiles(document)
    heads, roots = [{p.head} for p in found], [set(p.roots) for p in found]
    adjectives = [{t.lemma.lower() for t in p.content if t.upos == "ADJ"} for p in found]
    numbers = [{t.form for t in p.content if t.upos == "NUM" or t.form[0].isdigit()} for p in found]
    return {
        "same_lemma": same(p.lemma for p in found),
        "same_head": same(p.head for p in found),
        "same_head_stem": same(p.head and stem(p.mention.head.form) for p in found),
        "same_roots": same(tuple(p.roots) for p in found),
        "same_last_root": same(tuple(p.roots[-1:]) for p in found),
        "same_first_root": same(tuple(p.roots[:1]) for p in found),
        "first_head_in_second": shared(heads, roots),
        "second_head_in_first": shared(roots, heads),
        "head_similarity": string_comparison(
            [p.head or p.lemma for p in found], Indel.normalized_similarity
        ),
        "shared_prefixes": shared([{word[:_PREFIX] for word in p.roots} for p in found]),
        "adjectives_agree": agreement(map(frozenset, adjectives)),
        "numbers_agree": agreement(map(frozenset, numbers)),
        **_comparison("roots", roots),
    }


def context(document: Document) -> dict[str, Feature]:
    """News repeats itself, so the words around two mentions of one entity are often the same."""
    found, clauses = profiles(document)
    roots = [root(token) if token.upos in _TOPICAL else "" for token in document.tokens]
    around = []
    for mention in document.mentions:
        first, last = mention.tokens[0].index, mention.tokens[-1].index + 1
        near = roots[max(first - _CONTEXT, 0) : first] + roots[last : last + _CONTEXT]
        around.append({word[:5] for word in near if word})
    own = [{word[:5] for word in p.roots} for p in found]
    controllers = [clauses.controller[p.top.index] for p in found]
    subjects = [
        {roots[at][:5]} if at not in (NOTHING, p.top.index) else set()
        for at, p in zip(controllers, found, strict=True)
    ]
    return {
        "shared_context": shared(around),
        "first_in_context": shared(own, around),
        "second_in_context": shared(around, own),
        "first_repeats_controller": shared(own, subjects),
    }


def names(document: Document) -> dict[str, Feature]:
    found, _ = profiles(document)
    initials, acronyms = [_initials(p) for p in found], [_acronym(p) for p in found]
    forwards, backwards = shared(initials, acronyms), shared(acronyms, initials)
    places = [
        {t.lemma[:_PREFIX].lower() for t in p.content if t.lemma.endswith("ki")}
        | {name[:_PREFIX] for name in p.names}
        for p in found
    ]
    capitals = _LISTS["capitals"]
    governed = [set(capitals.values(p.lemma)) for p in found]
    called = [{p.lemma, *(t.lemma.lower() for t in p.content[:2])} for p in found]
    seat_first, seat_second = shared(governed, called), shared(called, governed)
    surnames = [p.person[-1] if p.person else p.head or p.lemma for p in found]
    return {
        "capital_of": lambda i, j: seat_first(i, j) + seat_second(i, j),
        "surname_similarity": string_comparison(surnames, Indel.normalized_similarity),
        "surnames_agree": agreement(tuple(p.person[-1:]) for p in found),
        "shared_personal_names": shared([set(p.person) for p in found]),
        "acronym": lambda i, j: forwards(i, j) + backwards(i, j),
        "shared_origin": shared(places),
        "types_agree": agreement(p.entity_type for p in found),
        **_comparison("names", [p.names for p in found]),
        **each("type", tags.ENTITY(p.entity_type for p in found)),
        **each("acronym", [len(acronym) for acronym in acronyms]),
        **each("capital", [p.mention.head.form[0].isupper() for p in found]),
    }


def meaning(document: Document) -> dict[str, Feature]:
    found, _ = profiles(document)
    synsets = [set(p.sense.synsets) for p in found]
    hypernyms = [set(p.sense.hypernyms) for p in found]
    classes = {"PER": "person", "ORG": "group", "LOC": "location"}
    heads = lemma_vectors().of(p.lemma for p in found)
    phrases = np.zeros_like(heads)
    owners = [number for number, p in enumerate(found) for _ in p.content]
    np.add.at(
        phrases, owners, lemma_vectors().of(t.lemma.lower() for p in found for t in p.content)
    )
    axes = [each(f"axis_{axis}", heads[:, axis]) for axis in range(_AXES)]
    return {
        "head_cosine": _cosine(heads),
        "phrase_cosine": _cosine(phrases),
        **{name: feature for axis in axes for name, feature in axis.items()},
        "synonyms": shared(synsets),
        "second_is_hypernym": shared(hypernyms, synsets),
        "first_is_hypernym": shared(synsets, hypernyms),
        "classes_agree": agreement(classes.get(p.sort, p.sort) for p in found),
        **each("category", _CATEGORIES(p.sense.category for p in found)),
    }


def _cosine(vectors: Floats) -> Feature:
    """Missing where a mention has no vector."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit = vectors / np.where(lengths > 0, lengths, np.nan)
    return lambda i, j: np.einsum("ij,ij->i", unit[i], unit[j])


def keys(document: Document) -> list[list[Hashable]]:
    """What lets a mention find a distant one."""
    return [
        [p.lemma]
        if p.pronominal and p.mention.person in ("1", "2")
        else [
            *filter(
                None, (tuple(p.roots), p.head, *p.person, *_initials(p), *_acronym(p), p.lemma)
            ),
            *_LISTS["capitals"].values(p.lemma),
        ]
        for p in profiles(document)[0]
    ]


def labels(document: Document) -> list[list[str]]:
    """The words whose pairings are learned, such as `zemlja` after a LOC."""
    return [
        [
            p.lemma,
            f"{p.mention.kind}:{p.sort}",
            *(t.lemma for t in p.mention.tokens[:1] if t.upos == "DET" and not p.pronominal),
        ]
        for p in profiles(document)[0]
    ]


def _initials(profile: Profile) -> set[str]:
    """The acronyms that a name may have: with its small words or without, whole or its start."""
    tokens = profile.mention.tokens[:8]
    if len(tokens) < 2 or profile.mention.kind is Kind.PRONOUN or profile.mention.text.islower():
        return set()
    long = "".join(token.form[0] for token in profile.content[:8]).upper()
    every = "".join(token.form[0] for token in tokens if token.upos != "PUNCT").upper()
    return {letters for letters in (long, every, long[1:], long[:-1], long[:3]) if len(letters) > 1}


def _acronym(profile: Profile) -> set[str]:
    letters = profile.mention.head.form.partition("-")[0]
    return {letters.upper()} if sum(map(str.isupper, letters)) > 1 else set()
