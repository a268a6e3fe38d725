"""The dropped subjects of a labelled document."""

import re

from coreframe import Document, Kind, Mention, Token, text_order

_LABEL = re.compile(r"(?:^|\|)ZeroSubject=([^|]+)")


def zero_before(verb: Token) -> Mention:
    return Mention(verb.begin, verb.begin, "", head=verb, kind=Kind.ZERO)


def labelled_zeros(key: Document) -> dict[int, int]:
    """Map the offset of each dropped subject to the number of its chain.

    It is a zero-width mention, or `ZeroSubject=<entity>` in the MISC column of its verb.
    """
    numbers = {chain.id: number for number, chain in enumerate(key.chains)}
    zeros = {m.begin: n for n, chain in enumerate(key.chains) for m in chain if m.begin == m.end}
    for token in key.tokens:
        if (label := _LABEL.search(token.misc or "")) and label[1] in numbers:
            zeros[token.begin] = numbers[label[1]]
    return zeros


def add_labelled_zeros(key: Document) -> None:
    """Put a zero-width mention in the key's chains for each `ZeroSubject`."""
    for offset, number in labelled_zeros(key).items():
        mentions = key.chains[number].mentions
        if (offset, -offset) not in map(text_order, mentions):
            mentions.append(zero_before(key.tokens_in(offset, offset + 1)[0]))
            mentions.sort(key=text_order)
