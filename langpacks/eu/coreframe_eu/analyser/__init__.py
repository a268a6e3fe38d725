"""The bundled Basque analyser."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from coreframe import Layer, NamedEntity, Token
from coreframe.analysis import BundledAnalyser, Conventions
from coreframe_eu.analyser.amounts import find_amounts

_ABBREVIATIONS = "etab etc e.a zk zenb orr arg tel tf jn inc ltd co corp jr"
_TITLES = "adib ik vs dr dk dra mr mrs ms sr sra st prof"


class Analyser(BundledAnalyser):
    model = Path(__file__).with_name("model")
    conventions = Conventions(
        abbreviations=frozenset(_ABBREVIATIONS.split()),
        titles=frozenset(_TITLES.split()),
        number_prefixes="%",
        colon_ends_sentence=True,
    )

    def find_amounts(self, tokens: Sequence[Token]) -> Iterable[NamedEntity]:
        return find_amounts(tokens)


class Recogniser(Analyser):
    """Names, dates and amounts alone, for use after an analyser that has none."""

    requires = frozenset({Layer.TOKENS, Layer.SENTENCES})
    provides = frozenset({Layer.ENTITIES})
