"""Mention detection and description for any language that has UD trees. See docs/sieves.md."""

from coreframe.ud.describer import Describer
from coreframe.ud.detector import GRAMMAR, Detector

__all__ = ["GRAMMAR", "Describer", "Detector"]
