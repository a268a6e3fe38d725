"""Scorers that scikit-learn trains and that run from plain arrays, and their model file.

Every scorer has a class method `fit` and a method `score`, which gives one number for each row:
log-odds, or the margin of an SVM. Only `fit` imports scikit-learn.
"""

from coreframe.learning.arrays import Floats, Integers, sigmoid, unit_rows
from coreframe.learning.calibration import Calibration, Reliability
from coreframe.learning.folds import document_folds, fit_held_out, out_of_fold
from coreframe.learning.lexical import LexicalScorer
from coreframe.learning.network import Network
from coreframe.learning.store import load_model, save_model
from coreframe.learning.svm import SupportVectorMachine
from coreframe.learning.trees import BoostedTrees
from coreframe.learning.vectors import WordVectors

__all__ = [
    "BoostedTrees",
    "Calibration",
    "Floats",
    "Integers",
    "LexicalScorer",
    "Network",
    "Reliability",
    "SupportVectorMachine",
    "WordVectors",
    "document_folds",
    "fit_held_out",
    "load_model",
    "out_of_fold",
    "save_model",
    "sigmoid",
    "unit_rows",
]
