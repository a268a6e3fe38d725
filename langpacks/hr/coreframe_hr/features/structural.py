"""Features of two mentions' grammar and of their places in the text."""

from collections.abc import Hashable, Iterable

import numpy as np

from coreframe import Document
from coreframe.learning import Integers
from coreframe.pairs import Feature, agreement, codes, each, same
from coreframe_hr import tags
from coreframe_hr.clauses import NOTHING, Agreement, agreement_of
from coreframe_hr.features.profiles import profiles
from coreframe_hr.pronouns import REFLEXIVES

_KINDS = tags.TagOrder("relative possessive pronoun nominal coordination name")
_PRONOUNS = tags.TagOrder(
    "što čiji koji sebe svoj on oni njegov njezin njen njihov taj ovaj onaj mi naš ja moj vi vaš ti"
)
_DETERMINERS = tags.TagOrder(
    "taj ovaj onaj takav ovakav isti spomenuti sam svoj njegov njezin njen njihov naš sav "
    "novi drugi ostali jedan neki svaki nekoliko"
)
_MARKS = tags.TagOrder('( , - – : ) " biti kao i koji u na za .')


def grammar(document: Document) -> dict[str, Feature]:
    found, clauses = profiles(document)
    mentions = document.mentions
    # A reflexive shows neither gender nor number, but the verb of its clause does.
    shown = [
        agreement_of(document.tokens[clauses.predicate[p.top.index]])
        if p.lemma in REFLEXIVES
        else Agreement(p.mention.gender, p.mention.number, p.mention.person)
        for p in found
    ]
    cases = [mention.head.feats.get("Case", "") for mention in mentions]
    return {
        "genders_agree": agreement(a.gender for a in shown),
        "numbers_of_heads_agree": agreement(m.head.feats.get("Number") for m in mentions),
        "grammatical_numbers_agree": agreement(a.number for a in shown),
        "persons_agree": agreement(a.person for a in shown),
        "cases_agree": agreement(cases),
        **each("kind", _KINDS(m.kind for m in mentions)),
        **each("pronoun", _PRONOUNS(p.lemma for p in found)),
        **each("determiner", _DETERMINERS(m.tokens[0].lemma for m in mentions)),
        **each("gender", tags.GENDER(m.gender for m in mentions)),
        **each("number", tags.NUMBER(m.number for m in mentions)),
        **each("case", tags.CASE(cases)),
        **each("length", [len(m.tokens) for m in mentions]),
        **each("confidence", [m.confidence for m in mentions]),
    }


def syntax(document: Document) -> dict[str, Feature]:
    found, clauses = profiles(document)
    tokens = document.tokens
    top = np.array([p.top.index for p in found], int)
    first = np.array([m.tokens[0].index for m in document.mentions], int)
    last = np.array([m.tokens[-1].index for m in document.mentions], int)
    parent = np.array([p.top.head.index if p.top.head else NOTHING for p in found], int)
    predicate, subject, controller, addressee, modified, speaker = (
        np.array([values[at] for at in top.tolist()], int)
        for values in (
            clauses.predicate,
            clauses.subject,
            clauses.controller,
            clauses.addressee,
            clauses.modified,
            clauses.speaker,
        )
    )
    marks = _MARKS([token.lemma for token in tokens] + [""])

    def holds(word: Integers) -> Feature:
        """2 if the later mention's `word` heads the earlier one, 1 if it is inside it."""
        return lambda i, j: 1 * (word[j] == top[i]) + (first[i] <= word[j]) * (word[j] <= last[i])

    return {
        "first_contains_second": lambda i, j: last[j] <= last[i],
        "first_governs": holds(parent),
        "second_governs": lambda i, j: parent[i] == top[j],
        "first_is_subject": holds(subject),
        "first_is_controller": holds(controller),
        "second_is_controller": lambda i, j: controller[i] == top[j],
        "first_is_addressee": holds(addressee),
        "first_has_the_relative_clause": holds(modified),
        "first_is_speaker": holds(speaker),
        "second_is_speaker": lambda i, j: speaker[i] == top[j],
        "same_speaker": same((speaker + 1).tolist()),
        "same_clause": same((predicate + 1).tolist()),
        "same_governor": same((parent + 1).tolist()),
        "same_governing_lemma": same(p.top.head and p.top.head.lemma for p in found),
        "same_relation": same(p.top.relation for p in found),
        "word_after_first": lambda i, j: marks[last[i] + 1],
        "word_before_second": lambda i, j: marks[first[j] - 1],
        "word_after_second": lambda i, j: marks[last[j] + 1],
        "head_distance": lambda i, j: top[j] - top[i],
        **each("relation", tags.RELATION(p.top.relation for p in found)),
        **each("is_predicate", predicate == top),
        **each("is_speaker", speaker == top),
        **each("lacks_subject", subject == NOTHING),
        **each("quoted", [clauses.quoted[at] for at in top.tolist()]),
        **each("nested", last <= np.maximum.accumulate(np.append(NOTHING, last))[:-1]),
    }


def salience(document: Document) -> dict[str, Feature]:
    """How many rivals stand between the two mentions, and how prominent each is."""
    found, _ = profiles(document)
    mentions = document.mentions
    subjects = np.cumsum([p.top.relation == "nsubj" for p in found])
    return {
        "between_like_first": _rivals((m.gender, m.number) for m in mentions),
        "between_of_first_sort": _rivals(p.sort for p in found),
        "between_with_first_head": _rivals(p.head or p.lemma for p in found),
        "subjects_between": lambda i, j: subjects[j - 1] - subjects[i],
        **each(
            "head_seen_before",
            np.minimum(_occurrence(codes(p.head for p in found)), 6)
            * [bool(p.head) for p in found],
        ),
        **each("sentence", [min(m.sentence, 8) for m in mentions]),
        **each(
            "place",
            [m.tokens[0].index - document.sentences[m.sentence].tokens[0].index for m in mentions],
        ),
    }


def _occurrence(values: Integers) -> Integers:
    """How often each value has come before."""
    order = np.argsort(values, kind="stable")
    counts = np.empty(len(values), int)
    counts[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return counts


def _rivals(values: Iterable[Hashable]) -> Feature:
    """The number of mentions between the two that have the earlier one's value."""
    numbers = codes(values)
    bases = numbers * len(numbers)
    places = np.sort(bases + np.arange(len(numbers)))
    rank = np.searchsorted(places, bases + np.arange(len(numbers)))
    return lambda i, j: np.searchsorted(places, bases[i] + j) - rank[i] - 1
