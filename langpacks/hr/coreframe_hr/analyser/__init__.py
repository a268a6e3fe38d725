"""The bundled Croatian analyser."""

from pathlib import Path

from coreframe import Layer
from coreframe.analysis import BundledAnalyser, Conventions

_ABBREVIATIONS = """
    itd sl st god g gr br čl str mil mlrd tis kr op tel pl ml reg pr šk ak izd ur sek
    inc ltd co corp jr
"""
_TITLES = """
    dr mr prof doc sc dipl ing mag arh oec iur univ spec akad mons vlč sv gosp gđ gen bl ul
    npr tj tzv odn usp vs feat engl eng njem lat franc grč hrv mađ španj mrs
"""


class Analyser(BundledAnalyser):
    model = Path(__file__).with_name("model")
    conventions = Conventions(
        abbreviations=frozenset(_ABBREVIATIONS.split()), titles=frozenset(_TITLES.split())
    )


class Recogniser(Analyser):
    """Named entities alone, for use after an analyser that has none."""

    requires = frozenset({Layer.TOKENS, Layer.SENTENCES})
    provides = frozenset({Layer.ENTITIES})
