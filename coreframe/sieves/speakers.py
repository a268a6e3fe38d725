"""Who says what, and the sieve that resolves "I", "we" and "you" by it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from coreframe.document import Document
from coreframe.model import Token
from coreframe.sieves.discourse import Discourse, Profile
from coreframe.sieves.sieve import Proposal, Sieve

_CLOSERS = {"«": "»", "»": "«", "“": '”"', "„": "“”", "‘": "’", '"': '"”'}
_MAX_QUOTED_SENTENCES = 15
_MAX_DISTANCE = 25
"""How many words may lie between a quotation and its reporting verb."""
_MAX_SILENCE = 6
"""For how many sentences the last speaker keeps the floor."""


@dataclass(frozen=True, eq=False)
class Voice:
    """A quotation, from its first token to its last."""

    first: int
    last: int
    speaker: Profile | None
    stated: bool
    """A reporting verb names the speaker. Otherwise it is whoever spoke last."""


def voices(discourse: Discourse) -> list[Voice | None]:
    """Return for each token the quotation that holds it."""
    tokens = discourse.document.tokens
    reporting = discourse.words["reporting_verbs"]
    quotations = dict(_quotations(discourse.document))
    quoted = {index for first, last in quotations.items() for index in range(first, last + 1)}
    reporters = {
        token.index: subject
        for token in tokens
        if token.lower_lemma in reporting
        and token.index not in quoted
        and (subject := discourse.subject_of(token))
    }
    found: list[Voice | None] = [None] * len(tokens)
    latest: Profile | None = None
    heard = 0
    for index in sorted(quotations.keys() | reporters.keys()):
        if index in quotations:
            last = quotations[index]
            stated = _reporter(tokens, index, last, reporters)
            if stated or tokens[index].sentence - heard > _MAX_SILENCE:
                latest = stated
            voice = Voice(index, last, latest, stated is not None)
            found[index : last + 1] = [voice] * (last + 1 - index)
            heard = tokens[last].sentence
        else:
            latest, heard = reporters[index], tokens[index].sentence
    return found


def _reporter(
    tokens: list[Token], first: int, last: int, reporters: dict[int, Profile]
) -> Profile | None:
    for distance in range(1, _MAX_DISTANCE):
        for edge, index in ((last, last + distance), (first, first - distance)):
            if index in reporters and tokens[index].sentence == tokens[edge].sentence:
                return reporters[index]
    return None


def _quotations(document: Document) -> Iterator[tuple[int, int]]:
    """Yield the outermost quotations. One that is never closed ends with its sentence."""
    opener: Token | None = None
    for token in document.tokens:
        if opener and token.sentence - opener.sentence > _MAX_QUOTED_SENTENCES:
            yield opener.index, document.sentences[opener.sentence].tokens[-1].index
            opener = None
        if len(token.text) != 1 or (token.text not in _CLOSERS and token.text not in "”’"):
            continue
        before = document.text[token.begin - 1 : token.begin].strip()
        after = document.text[token.end : token.end + 1].strip()
        opens = not before and after.isalnum()
        if opener and token.text in _CLOSERS[opener.text] and not opens:
            yield opener.index, token.index
            opener = None
        elif opener and token.text == opener.text:
            # A quotation of several paragraphs opens again in each.
            yield opener.index, token.index - 1
            opener = token
        elif not opener and token.text in _CLOSERS and (opens or not (before or token.text == "»")):
            opener = token


class Speaker(Sieve):
    """A quoted "I" is its speaker. Each speaker's "I" and "we", and each "you", are one entity."""

    def proposals(self, discourse: Discourse) -> Iterator[Proposal]:
        participants = [p for p in discourse.profiles if self.applies(p)]
        if not participants:
            return
        quotations = voices(discourse)
        latest: dict[Hashable, Profile] = {}
        for mention in participants:
            voice = quotations[mention.head_token.index]
            person, number = mention.mention.person, mention.mention.number
            speaker = voice.speaker if voice and person == "1" else None
            if speaker and number != "Plur" and speaker.mention.number != "Plur":
                yield mention, speaker
                continue
            key = (speaker.head if speaker else voice, person, number)
            if key in latest:
                yield mention, latest[key]
            latest[key] = mention

    def applies(self, mention: Profile) -> bool:
        return mention.pronominal and mention.mention.person in ("1", "2")
