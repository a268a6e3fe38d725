"""Training and scoring of a bundled analyser, for the build script of a pack.

Only `main` needs PyTorch, which the extra `train-analyser` installs.
"""

from coreframe.analysis.training.command import main
from coreframe.analysis.training.corpus import Corpus, Example, Word, without
from coreframe.analysis.training.scoring import agreement, score_analysis, score_segmentation
from coreframe.analysis.training.sources import (
    name_words,
    read_rows,
    read_text,
    read_treebank,
    title_classes,
    wordnet_classes,
)

__all__ = [
    "Corpus",
    "Example",
    "Word",
    "agreement",
    "main",
    "name_words",
    "read_rows",
    "read_text",
    "read_treebank",
    "score_analysis",
    "score_segmentation",
    "title_classes",
    "without",
    "wordnet_classes",
]
