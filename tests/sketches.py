"""Small labelled documents for the tests of evaluation and of the page."""

import re

from marked import marked

from coreframe import Link, Sentence, Token


def sketch(source, id="document"):
    """A `marked` document with tokens, in one sentence. `[1 ]` is a zero-width mention."""
    document = marked(source, id)
    words = re.finditer(r"\w+|\S", document.text)
    document.set_tokens(Token(word.start(), word.end(), word.group()) for word in words)
    document.set_sentences([Sentence(0, len(document.text))])
    document.assess_layers()
    for chain in document.chains:
        for mention in chain:
            document.anchor(mention)
    return document


def numbered(entities, id="document"):
    """A word for each item, in the entity that the item names, or in none."""
    return sketch(" ".join("w" if e is None else f"[{e} w]" for e in entities), id)


def link(chain, anaphor, antecedent, source, score=1.0):
    mention = chain.mentions[anaphor]
    mention.link = Link(mention, chain.mentions[antecedent], source, score)
