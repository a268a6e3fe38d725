"""CoNLL-U with CorefUD's `Entity` attribute."""

from coreframe.formats.conllu.reader import parse, split
from coreframe.formats.conllu.writer import render

__all__ = ["parse", "render", "split"]
