"""Croatian mention detection and description. See docs/croatian.md."""

from coreframe_hr.mentions.describer import Describer
from coreframe_hr.mentions.detector import Detector
from coreframe_hr.mentions.learned import LearnedDetector

__all__ = ["Describer", "Detector", "LearnedDetector"]
