"""WebAnno TSV 3. It passes through a CAS, so that every layer survives and not only ours."""

from coreframe.formats.tsv.reader import parse
from coreframe.formats.tsv.writer import render

__all__ = ["parse", "render"]
