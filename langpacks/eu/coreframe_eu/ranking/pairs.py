"""What the ranker sees of mentions and pairs.

Stored models know a feature by its column, so a new one goes last.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import chain, repeat

import numpy as np

from coreframe import GIVEN, Document, Token, UsageError
from coreframe.learning import Floats, Integers
from coreframe.sieves import Discourse, Profile, voices
from coreframe_eu.encyclopedia import entries
from coreframe_eu.ranking.candidates import candidates
from coreframe_eu.ranking.columns import Identities, nearer
from coreframe_eu.ranking.likeness import Likeness
from coreframe_eu.ranking.phrases import Phrases
from coreframe_eu.ranking.traits import classes, phrase_table, trait_table
from coreframe_eu.ranking.vocabulary import Vocabulary
from coreframe_eu.sieves import DISCOURSE, Sieves

SIEVES = tuple(name for name in Sieves.catalogue if name != "exact_string")
_MENTIONS_AT_ONCE = 128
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
        self.phrases = Phrases(discourse)
        self._words = Vocabulary(self.phrases, self._entries)
        self.classes = np.array([classes(p, words["classes"]) for p in profiles], np.float32)
        found = list(candidates(self.phrases, self._words, self.classes, self.verdicts))
        self.later = np.repeat(np.arange(len(profiles)), list(map(len, found)))
        self.earlier = np.fromiter(chain.from_iterable(found), np.intp)

    def traits(self, mention_scores: Floats) -> Floats:
        """Return a row of features for each mention, given its scores in the two roles."""
        linked_by = np.zeros(len(self.classes))
        linked_by[[later for later, _ in self.verdicts]] = [*map(_number, self.verdicts.values())]
        table = trait_table(self.discourse, self._voices)
        columns = [table, self.classes[:, :5], mention_scores, linked_by]
        columns.append(phrase_table(self.phrases))
        return np.column_stack(columns).astype(np.float32)

    def relations(self) -> Iterator[tuple[Integers, Integers, Floats]]:
        """Yield parts of `later` and `earlier`, with a row of features for each of these pairs."""
        profiles = self.discourse.profiles
        sieve_numbers = {pair: _number(name) for pair, name in self.verdicts.items()}
        identities = Identities(zip(*map(self._identity, profiles), strict=True))
        wording = Likeness(self.phrases)
        places = np.array([self._places(profile) for profile in profiles])
        cuts = np.searchsorted(
            self.later, range(_MENTIONS_AT_ONCE, len(profiles), _MENTIONS_AT_ONCE)
        )
        for later, earlier in zip(
            np.split(self.later, cuts), np.split(self.earlier, cuts), strict=True
        ):
            pairs = zip(later.tolist(), earlier.tolist(), strict=True)
            verdict = np.fromiter(map(sieve_numbers.get, pairs, repeat(0)), np.intp)
            agreement = identities.agreement(later, earlier)
            likeness = (self.classes[later] * self.classes[earlier]).sum(1)
            columns = [
                *agreement,
                *(verdict == number for number in range(1, len(SIEVES) + 2)),
                later - earlier,
                nearer(later, agreement[_HEAD] > 0),
                nearer(later, (agreement[_NUMBER] >= 0) & (likeness > 0.3)),
                nearer(later, (agreement[_NUMBER] >= 0) & (places[earlier, -1] > 0)),
                likeness,
                *_positions(places[later], places[earlier]),
                *self._words.overlaps(later, earlier),
                *wording.columns(later, earlier),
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
