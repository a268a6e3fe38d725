"""Mention detection by rule."""

from coreframe import Annotator, Document, Layer
from coreframe_hr.mentions.phrases import Phrases, nested


class Detector(Annotator):
    """Finds noun phrases, names, coordinations, pronouns and possessive adjectives."""

    requires = frozenset({Layer.LEMMAS, Layer.UPOS, Layer.FEATURES, Layer.DEPENDENCIES})
    provides = frozenset({Layer.MENTIONS})

    def process(self, document: Document) -> None:
        tokens = document.tokens
        document.mentions += [
            document.mention(tokens[span.first : span.last + 1], tokens[span.head])
            for span in nested(Phrases(document).spans())
        ]
