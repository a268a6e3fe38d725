"""The learned ranker that follows the sieves."""

from coreframe_eu.ranking.ranker import Ranker

__all__ = ["Ranker"]
