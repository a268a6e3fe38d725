"""Mention detection by a cascade of finite-state transducers. See docs/grammars.md."""

from coreframe.transducers.cascade import Cascade, Match
from coreframe.transducers.detector import GrammarDetector, without_crossing

__all__ = ["Cascade", "GrammarDetector", "Match", "without_crossing"]
