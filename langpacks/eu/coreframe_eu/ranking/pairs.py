"""Each mention's candidate antecedents, and what the ranker sees of a pair."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from coreframe import Document, Kind, Token, UsageError
from coreframe.learning import Floats, Integers
from coreframe.sieves import Discourse, Profile, voices
from coreframe_eu.encyclopedia import entries
from coreframe_eu.ranking.traits import classes, trait_table
from coreframe_eu.ranking.vocabulary import Vocabulary
from coreframe_eu.sieves import DISCOURSE, Sieves

GIVEN = "given"
SIEVES = tuple(name for name in Sieves.catalogue if name != "exact_string")
_WINDOW, _PRONOUN_WINDOW, _PER_KEY = 12, 25, 4
_MENTIONS_AT_ONCE = 500
_HEAD, _NUMBER = 0, 1
"""Places in a mention's identity."""
_MAX_CLIMB = 6
_SEPARATORS = {",": 1, "(": 2, ":": 3, "eta": 4}


class Pairs:
    """`later` and `earlier` hold the positions of each pair's mentions, sorted by the later."""

    def __init__(self, document: Document) -> None:
        if DISCOURSE not in document.notes:
            raise UsageError("the ranker needs coreframe_eu.sieves:Sieves before it; add that")
        discourse: Discourse = document.notes[DISCOURSE]
        self.discourse = discourse
        places = discourse.profile_of
        self.verdicts = {
            (places[link.anaphor].index, places[link.antecedent].index): link.source
            for link in document.links
            if link.source != GIVEN and link.anaphor in places and link.antecedent in places
        }
        """The sieve that linked each pair."""
        profiles, words = discourse.profiles, discourse.words
        self._voices = voices(discourse)
        self._entries = entries(discourse)
        self._words = Vocabulary(discourse, self._entries)
        self.classes = np.array([classes(p, words["classes"]) for p in profiles], np.float32)
        candidates = list(self._candidates())
        self.later = np.repeat(np.arange(len(profiles)), list(map(len, candidates)))
        self.earlier = np.fromiter(chain.from_iterable(candidates), np.intp)

    def _candidates(self) -> Iterator[list[int]]:
        """Take the latest mentions, those that share a word or sense, and the sieves' picks."""
        picked: dict[int, list[int]] = {}
        for later, earlier in self.verdicts:
            picked.setdefault(later, []).append(earlier)
        senses = np.where(self.classes.any(1), self.classes.argmax(1), -1).tolist()
        files: dict[Hashable, list[int]] = {}
        for index, mention in enumerate(self.discourse.profiles):
            head, described = mention.head, mention.mention
            window = _PRONOUN_WINDOW if mention.pronominal else _WINDOW
            found = {*range(max(0, index - window), index), *picked.get(index, ())}
            sense = senses[index]
            keys: list[Hashable] = [mention.words, head[:5], mention.entity]
            keys += [*self._words.own[index], *self._words.labels[index]]
            filed = keys.copy()
            if described.definite != "Ind":
                keys += [("name", sense), ("sense", sense, described.number)]
                keys += [("head", word) for word in self._words.synonyms[index]]
            if described.person == "1":
                keys += [("name", 0), ("name", 1)]
            filed += [("head", head), ("sense", sense, described.number)]
            if mention.kind is Kind.NAME:
                filed.append(("name", sense))
            for key in keys:
                if key in files:
                    found.update(files[key][-_PER_KEY:])
            for key in set(filed):
                files.setdefault(key, []).append(index)
            yield sorted(found, reverse=True)

    def traits(self, mention_scores: Floats) -> Floats:
        """Return a row of features for each mention, given its scores in the two roles."""
        linked_by = np.zeros(len(self.classes))
        linked_by[[later for later, _ in self.verdicts]] = [*map(_number, self.verdicts.values())]
        table = trait_table(self.discourse, self._voices)
        columns = [table, self.classes[:, :5], mention_scores, linked_by]
        return np.column_stack(columns).astype(np.float32)

    def relations(self) -> Iterator[tuple[Integers, Integers, Floats]]:
        """Yield parts of `later` and `earlier`, with a row of features for each of these pairs."""
        profiles = self.discourse.profiles
        sieve_numbers = {pair: _number(name) for pair, name in self.verdicts.items()}
        identities = np.column_stack(
            [_ids(c) for c in zip(*map(self._identity, profiles), strict=True)]
        )
        places = np.array([self._places(profile) for profile in profiles])
        cuts = np.searchsorted(
            self.later, range(_MENTIONS_AT_ONCE, len(profiles), _MENTIONS_AT_ONCE)
        )
        for later, earlier in zip(
            np.split(self.later, cuts), np.split(self.earlier, cuts), strict=True
        ):
            pairs = zip(later.tolist(), earlier.tolist(), strict=True)
            verdict = np.fromiter(map(sieve_numbers.get, pairs, repeat(0)), np.intp)
            own, theirs = identities[later], identities[earlier]
            agreement = ((own > 0) & (theirs > 0)) * (2 * (own == theirs).view(np.int8) - 1)
            likeness = (self.classes[later] * self.classes[earlier]).sum(1)
            columns = [
                *agreement.T,
                *(verdict == number for number in range(1, len(SIEVES) + 2)),
                later - earlier,
                _nearer(later, agreement[:, _HEAD] > 0),
                _nearer(later, (agreement[:, _NUMBER] >= 0) & (likeness > 0.3)),
                _nearer(later, (agreement[:, _NUMBER] >= 0) & (places[earlier, -1] > 0)),
                likeness,
                *_positions(places[later], places[earlier]),
                *self._words.overlaps(later, earlier),
            ]
            yield later, earlier, np.array(columns, np.float32).T

    def _identity(self, profile: Profile) -> tuple[Hashable, ...]:
        """Return values that two mentions may share. An empty one is unknown."""
        mention, voice = profile.mention, self._voices[profile.top.index]
        entry = self._entries.get(profile)
        return (
            profile.head,
            mention.number,
            profile.head[:4],
            profile.head[-5:],
            profile.words,
            profile.words[0],
            profile.words[-2:],
            mention.text.lower(),
            profile.entity,
            profile.words[-1],
            profile.tokens[-1].feats.get("Case"),
            _before_head(profile),
            mention.definite,
            mention.gender,
            mention.person,
            mention.entity_type,
            frozenset(profile.numerals),
            entry and entry.title,
            voice or "narrator",
            voice and voice.speaker and voice.speaker.entity,
            profile.top.head,
            profile.top.head and profile.top.head.lemma,
            profile.top.relation,
        )

    def _places(self, profile: Profile) -> tuple[int, ...]:
        tokens, top = self.discourse.document.tokens, profile.top
        first, voice = profile.mention.tokens[0].index, self._voices[top.index]
        governor = top.head or top
        return (
            profile.sentence,
            first,
            profile.mention.tokens[-1].index,
            top.index,
            governor.index,
            (governor.head or governor).index,
            _SEPARATORS.get(tokens[first - 1].form, 0),
            profile.entity.first.index,
            voice.speaker.entity.first.index if voice and voice.speaker else -1,
            self._clause_subject(profile),
            top.relation == "nsubj",
        )

    def _clause_subject(self, profile: Profile) -> int:
        """Return the top word of the nearest subject above the mention, or -1."""
        token: Token | None = profile.top
        for _ in range(_MAX_CLIMB):
            if token is None:
                break
            subject = self.discourse.subject_of(token)
            if subject and not subject.nests(profile):
                return subject.top.index
            token = token.head
        return -1


def _before_head(profile: Profile) -> str:
    words = profile.words
    return words[words.index(profile.head, 1) - 1] if profile.head in words[1:] else ""


def _number(sieve: str) -> int:
    """Sieves of a user's own share the last number."""
    return 1 + (SIEVES.index(sieve) if sieve in SIEVES else len(SIEVES))


def _ids(values: Iterable[Hashable]) -> Integers:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(v, len(numbers) + 1) if v else 0 for v in values], np.int32)


def _nearer(later: Integers, fits: NDArray[np.bool_]) -> Floats:
    """Count, for each pair, the same mention's nearer candidates that fit."""
    before: Floats = np.cumsum(fits, dtype=np.float32) - fits
    return before - before[np.searchsorted(later, later)]


def _positions(own: Integers, theirs: Integers) -> list[Floats]:
    sentence, first, _, top, governor, above, separator, _, speaker, subject, _ = own.T
    sentence_, first_, last_, top_, governor_, _, _, entity_, _, subject_, _ = theirs.T
    return [
        sentence - sentence_,
        first - last_,
        first == first_,
        np.where(first - last_ == 2, separator, 0),
        governor == top_,
        governor_ == top,
        above == governor_,
        speaker == entity_,
        subject == top_,
        subject_ == top,
    ]
