"""Learns the lemmatiser's dictionary, edits and ranking weights."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from coreframe.analysis.lemmas import LemmaTables, Lemmatiser, letter_case
from coreframe.analysis.training.corpus import Example

_Value = TypeVar("_Value")
_Entries = Counter[tuple[str, str, str]]
"""Counts of (form, tag, lemma)."""
_RARE = 6
_IRREGULAR_FORMS = 15
_WRONG_TAG_SHARE = 0.3
_PARADIGM_SIZE = 8
_PENALTY = 0.3


def learn_lemmas(
    examples: Sequence[Example], listed: Mapping[str, set[str]], spellings: Mapping[str, str]
) -> LemmaTables:
    entries: _Entries = Counter(
        (word.form, word.tag, word.lemma)
        for example in examples
        for word in example.words
        if word.tag and word.lemma
    )
    classes: defaultdict[str, str] = defaultdict(str)
    for kind, lemmas in sorted(listed.items()):
        for lemma in sorted(lemmas):
            classes[lemma] += kind
    irregular = _irregular(entries)
    edits, paradigms = _edits(e for e in entries if e[2] not in irregular.get(_upos(e[1]), ()))
    forms_of: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for form, tag, lemma in entries:
        forms_of[lemma.lower()].add((form.lower(), _upos(tag)))
    tables = LemmaTables(
        dictionary=_by_tag(
            (form.lower(), tag, lemma, count) for (form, tag, lemma), count in entries.items()
        ),
        edits=edits,
        irregular=irregular,
        known={lemma: _parts_of_speech(forms) for lemma, forms in forms_of.items()},
        listed=dict(classes),
        paradigms=paradigms,
        keeps_case=_by_tag(
            (letter_case(form), tag, lemma[0].isupper(), 1)
            for form, tag, lemma in entries
            if form[0].isupper()
        ),
        weights={},
    )
    lemmatiser = Lemmatiser(tables, spellings)
    choices = []
    rng = random.Random(0)
    name_tags = [tag for _, tag, _ in entries if _upos(tag) == "PROPN"]
    for (form, tag, lemma), count in entries.items():
        lower, lemma = form.lower(), lemma.lower()
        options = list(lemmatiser.edits(lower, _upos(tag)))
        right = [lower[start:end] + added == lemma for start, end, added in options]
        if count <= _RARE and any(right) and not all(right):
            # The tagger often misjudges the case of an unseen name, so its tag gets less trust.
            if _upos(tag) == "PROPN" and rng.random() < _WRONG_TAG_SHARE:
                tag = rng.choice(name_tags)
            # The ranker only meets unseen words, so a word must not vouch for its own lemma.
            known = tables.known[lemma]
            tables.known[lemma] = _parts_of_speech(p for p in forms_of[lemma] if p[0] != lower)
            features = [lemmatiser.features(lower, tag, letter_case(form), o) for o in options]
            choices.append((features, right))
            tables.known[lemma] = known
    tables.weights = _fit_ranker(choices) if choices else {}
    return tables


def _upos(tag: str) -> str:
    return tag.partition(" ")[0]


def _parts_of_speech(forms: Iterable[tuple[str, str]]) -> str:
    return "".join(f" {upos} " for upos in sorted({upos for _, upos in forms}))


def _by_tag(rows: Iterable[tuple[str, str, _Value, int]]) -> dict[str, _Value]:
    """Return the commonest value of each key and UPOS, and of each whole tag where it differs."""
    counts: defaultdict[tuple[str, str], Counter[_Value]] = defaultdict(Counter)
    for key, tag, value, count in rows:
        counts[key, tag][value] += count
        counts[key, _upos(tag)][value] += count
    best = {key: values.most_common(1)[0][0] for key, values in counts.items()}
    return {
        f"{key} {tag}": value
        for (key, tag), value in sorted(best.items())
        if " " not in tag or value != best[key, _upos(tag)]
    }


def _irregular(entries: _Entries) -> dict[str, list[str]]:
    unlike = Counter(
        (_upos(tag), lemma) for form, tag, lemma in entries if lemma[:2].lower() != form[:2].lower()
    )
    irregular = defaultdict(list)
    for (upos, lemma), count in sorted(unlike.items()):
        if count >= _IRREGULAR_FORMS:
            irregular[upos].append(lemma)
    return dict(irregular)


def _edits(
    entries: Iterable[tuple[str, str, str]],
) -> tuple[dict[str, list[list[str]]], dict[str, list[list[str]]]]:
    counts: Counter[tuple[str, str, str, str]] = Counter()
    inflections: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for form, upos, lemma in sorted({(f.lower(), _upos(t), x.lower()) for f, t, x in entries}):
        start, lemma_start, size = SequenceMatcher(None, form, lemma).find_longest_match()
        if size and not lemma_start and form != lemma:
            ending, added = form[start + size :], lemma[size:]
            counts[upos, ending, form[:start], added] += 1
            if not start:
                inflections[f"{upos} {lemma[-1]}"][added, ending] += 1
    # Names take the endings of nouns, more of them than the treebank's names show.
    for (upos, *edit), count in list(counts.items()):
        if upos == "NOUN" and count > 2:
            counts["PROPN", edit[0], edit[1], edit[2]] += 2
    edits = defaultdict(list)
    for (upos, ending, prefix, added), count in counts.items():
        if count > 1 or len(ending) > 1:
            edits[f"{upos} {ending}"].append([prefix, added])
    return dict(edits), {
        key: [list(pair) for pair, _ in pairs.most_common(_PARADIGM_SIZE)]
        for key, pairs in inflections.items()
    }


def _fit_ranker(choices: Sequence[tuple[list[list[str]], list[bool]]]) -> dict[str, float]:
    """Fit a log-linear model that picks a right edit among each word's options."""
    numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
    rows = [row for options, _ in choices for row in options]
    columns = [numbers[feature] for row in rows for feature in row]
    matrix = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])))
    right = np.concatenate([marks for _, marks in choices])
    word = np.repeat(np.arange(len(choices)), [len(marks) for _, marks in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((matrix @ weights).clip(-60, 60))
        total, good = np.bincount(word, odds), np.bincount(word, odds * right)
        gradient = matrix.T @ (odds / total[word] - odds * right / good[word])
        penalty = _PENALTY * weights @ weights / 2
        return np.log(total / good).sum() + penalty, gradient + _PENALTY * weights

    start = np.zeros(len(numbers))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    return {
        name: round(float(w), 2) for name, w in zip(numbers, fitted, strict=True) if abs(w) > 0.03
    }
