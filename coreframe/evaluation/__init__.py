"""Scoring a response against a key.

>>> keys = list(coreframe.read("dev.conllu"))
>>> evaluation = evaluate(keys, respond(coreframe.load("eu"), keys))
>>> evaluation.conll, evaluation["muc"].recall
"""

from coreframe.evaluation.comparison import Scoring
from coreframe.evaluation.links import LinkError, Threshold, link_errors, link_table
from coreframe.evaluation.metrics import Score
from coreframe.evaluation.running import ablation, respond
from coreframe.evaluation.scoring import Evaluation, evaluate
from coreframe.evaluation.uncertainty import Difference, confidence_intervals, paired_test

__all__ = [
    "Difference",
    "Evaluation",
    "LinkError",
    "Score",
    "Scoring",
    "Threshold",
    "ablation",
    "confidence_intervals",
    "evaluate",
    "link_errors",
    "link_table",
    "paired_test",
    "respond",
]
