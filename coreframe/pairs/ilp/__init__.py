"""Transitive clustering of weighted pairs: the exact optimum of the ILP, found quickly."""

from coreframe.pairs.ilp.clustering import WORK_LIMIT, Clustering, cluster
from coreframe.pairs.ilp.literal import literal_optimum

__all__ = ["WORK_LIMIT", "Clustering", "cluster", "literal_optimum"]
