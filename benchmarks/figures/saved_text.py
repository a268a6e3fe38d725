"""What hard wraps, bare headlines and capitals cost."""

from collections.abc import Callable
from pathlib import Path

import coreframe
from coreframe import Chain, Document, Token
from coreframe.evaluation import Scoring, evaluate, respond

_SCORING = {
    "eu": Scoring(),
    "hr": Scoring(key_singletons=False, response_singletons=False, zeros="drop"),
}
_WIDTH = 72
_CAPTION = """\
CoNLL F1 of `default` from raw text on the model-labelled dev splits, scored as above. In the clean
text, each document's first sentence stands as a headline with a full stop and a blank line after
it, and the rest is one paragraph. Each other row differs from it in one way.

| Text | Basque | Croatian |
|---|--:|--:|"""


def retyped(
    key: Document, *, width: int = 0, bare: bool = False, spell: Callable[[str], str] = str
) -> Document:
    """Type the key's words again, and move its chains along."""
    headline = key.sentences[0].tokens
    stop = headline[-1] if headline[-1].text == "." else None
    text, line_start, end = "", 0, 0
    spans: dict[Token, tuple[int, int]] = {}
    for token in key.tokens:
        if token.index == len(headline):
            text += "\n" if bare else ".\n\n" if text[-1].isalnum() else "\n\n"
            line_start = len(text)
        elif token.begin > end:
            word = key.text[token.begin : token.begin + _WIDTH].split()[0]
            wraps = 0 < width <= len(text) - line_start + len(word)
            text += "\n" if wraps else " "
            line_start = len(text) if wraps else line_start
        begin, end = len(text), token.end
        text += "" if token is stop else spell(token.text)
        spans[token] = begin, len(text)
    document = Document(text, key.id)
    document.chains = [
        Chain([document.given_mention(spans[m.tokens[0]][0], spans[m.tokens[-1]][1]) for m in c])
        for c in key.chains
    ]
    return document


_VARIANTS: dict[str, Callable[[Document], Document]] = {
    "Clean": retyped,
    f"Wrapped at {_WIDTH} characters": lambda key: retyped(key, width=_WIDTH),
    "Headline with no full stop or blank line": lambda key: retyped(key, bare=True),
    "All in capitals": lambda key: retyped(key, spell=str.upper),
}


def tables(data: Path) -> dict[str, str]:
    rows = {name: [name] for name in _VARIANTS}
    for language, scoring in _SCORING.items():
        pipeline = coreframe.load(language)
        clean = list(coreframe.read(data / language / "coref" / "dev.conllu"))
        for name, variant in _VARIANTS.items():
            keys = [variant(key) for key in clean]
            responses = respond(pipeline, keys, "text", scoring)
            rows[name].append(f"{100 * evaluate(keys, responses, scoring).conll:.1f}")
    return {"saved-text": "\n".join([_CAPTION, *(f"| {' | '.join(r)} |" for r in rows.values())])}
