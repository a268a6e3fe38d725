"""The chains of a document, for a person to read."""

import re
from bisect import bisect_right

from coreframe.document import Document
from coreframe.formats.base import ReadOptions, Rendered
from coreframe.model import Mention

_WIDTH = 60
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def render(document: Document, options: ReadOptions, ordinal: int) -> Rendered:
    chains = [chain for chain in document.chains if len(chain) > 1]
    singletons = len(document.chains) - len(chains)
    heading = f"{_short(document.id)}: {_count(len(chains), 'chain')}"
    if singletons:
        heading += f", and {_count(singletons, 'mention')} with no link"
    lines = ["", heading] if ordinal else [heading]
    starts = [sentence.begin for sentence in document.sentences]
    for number, chain in enumerate(chains, 1):
        lines += ["", f"{number}. {_short(chain.name)}"]
        texts = [_words(mention) for mention in chain]
        width = max(map(len, texts))
        for mention, text in zip(chain, texts, strict=True):
            place = f"sentence {bisect_right(starts, mention.begin):<3}" if starts else ""
            reason = (
                f"{_short(mention.link.source)} {mention.link.score:.2f}" if mention.link else ""
            )
            lines.append(f"   {place} {text:<{width}}  {reason}".rstrip())
    return Rendered("".join(f"{line}\n" for line in lines).encode())


def _words(mention: Mention) -> str:
    return _short(mention.text) if mention.text else f"∅ ({_short(mention.head.text)})"


def _short(text: str) -> str:
    text = printable(" ".join(text.split()))
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH // 2 - 1]}…{text[-_WIDTH // 2 :]}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
