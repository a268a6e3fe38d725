"""Small labelled documents for the tests of evaluation and of the page."""

import re

from coreframe import Chain, Document, Link, Sentence, Token


def sketch(marked, id="document"):
    """Read `[1 Ana] saw [2 [1 her] dog]`. `[1 ]` is a zero-width mention."""
    text, opened, spans = "", [], []
    for piece in re.split(r"(\[\w+ |\])", marked):
        if piece.startswith("["):
            opened.append((piece[1:-1], len(text)))
        elif piece == "]":
            entity, begin = opened.pop()
            spans.append((begin, -len(text), entity))
        else:
            text += piece
    document = Document(text, id)
    words = re.finditer(r"\w+|\S", text)
    document.set_tokens(Token(word.start(), word.end(), word.group()) for word in words)
    document.set_sentences([Sentence(0, len(text))])
    entities = {}
    for begin, end, entity in sorted(spans):
        entities.setdefault(entity, []).append(document.given_mention(begin, -end))
    document.chains = [Chain(mentions) for mentions in entities.values()]
    document.assess_layers()
    return document


def numbered(entities, id="document"):
    """A word for each item, in the entity that the item names, or in none."""
    return sketch(" ".join("w" if e is None else f"[{e} w]" for e in entities), id)


def link(chain, anaphor, antecedent, source, score=1.0):
    mention = chain.mentions[anaphor]
    mention.link = Link(mention, chain.mentions[antecedent], source, score)
