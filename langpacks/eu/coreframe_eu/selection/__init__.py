"""Mention detection in which the transducers propose and a learned scorer chooses."""

from coreframe_eu.selection.detector import ScoredDetector

__all__ = ["ScoredDetector"]
