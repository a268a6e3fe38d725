"""The bundled analyser: language-free code that runs the model of a pack."""

import os

# ONNX Runtime reports usage to its maker unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from coreframe.analysis.annotator import BundledAnalyser
from coreframe.analysis.tokens import Conventions

__all__ = ["BundledAnalyser", "Conventions"]
