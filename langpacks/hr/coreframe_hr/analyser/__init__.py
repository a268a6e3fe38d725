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
_OPENERS = """
    u uz nakon prije prema tijekom unatoč usprkos zbog osim poput među uoči kod pri iz
    iako premda dok ako ukoliko budući kad kada kako otkako no ali međutim ipak naime stoga
    također sada jučer ovaj ova ovo ove ovog ovom taj neki mnogi nekoliko jedan jedna
"""


class Analyser(BundledAnalyser):
    model = Path(__file__).with_name("model")
    conventions = Conventions(
        abbreviations=frozenset(_ABBREVIATIONS.split()),
        titles=frozenset(_TITLES.split()),
        openers=frozenset(_OPENERS.split()),
    )


class Recogniser(Analyser):
    """Named entities alone, for use after an analyser that has none."""

    requires = frozenset({Layer.TOKENS, Layer.SENTENCES})
    provides = frozenset({Layer.ENTITIES})
