"""The bundled analyser: language-free code that runs the model of a pack."""

from coreframe.analysis.annotator import BundledAnalyser
from coreframe.analysis.tokens import Conventions

__all__ = ["BundledAnalyser", "Conventions"]
