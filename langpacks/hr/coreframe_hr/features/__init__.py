"""Croatian pair features, as pipeline files name them. See docs/croatian.md."""

from coreframe_hr.features.constraints import cannot_link
from coreframe_hr.features.lexical import context, keys, labels, meaning, names, overlap
from coreframe_hr.features.stemming import stems
from coreframe_hr.features.structural import grammar, salience, syntax

__all__ = [
    "cannot_link",
    "context",
    "grammar",
    "keys",
    "labels",
    "meaning",
    "names",
    "overlap",
    "salience",
    "stems",
    "syntax",
]
