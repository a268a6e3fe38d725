"""Coreference resolution in the manner of UIMA.

>>> import coreframe
>>> resolve = coreframe.load("eu")
>>> resolve("Miren etorri da. Mirenek liburu bat ekarri du.").chains
"""

import os

from coreframe.annotator import Annotator, Trainable
from coreframe.document import Document
from coreframe.errors import CoreframeError, InputError, UsageError
from coreframe.existing import GIVEN
from coreframe.files import write_atomically
from coreframe.layers import Layer
from coreframe.model import (
    Chain,
    Features,
    Kind,
    Link,
    Mention,
    NamedEntity,
    Sentence,
    Token,
    plain_form,
    text_order,
)
from coreframe.pack import LanguagePack
from coreframe.pipeline import Pipeline, load
from coreframe.storage import read, write
from coreframe.training import Corpus, Example, train

# ONNX Runtime reports usage to its maker unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "GIVEN",
    "Annotator",
    "Chain",
    "CoreframeError",
    "Corpus",
    "Document",
    "Example",
    "Features",
    "InputError",
    "Kind",
    "LanguagePack",
    "Layer",
    "Link",
    "Mention",
    "NamedEntity",
    "Pipeline",
    "Sentence",
    "Token",
    "Trainable",
    "UsageError",
    "load",
    "plain_form",
    "read",
    "text_order",
    "train",
    "write",
    "write_atomically",
]
