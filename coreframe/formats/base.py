"""What readers take and what writers give."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    """The inputs' format, where their names do not tell it."""
    encoding: str | None = None
    """The encoding of text files, stated by the user."""
    code_page: str | None = None
    """The language's code page, for text files that are not Unicode."""
    typesystem: Path | None = None
    layer: str | None = None
    """A custom chain layer, or `SpanLayer:feature`, in place of the built-in coreference layer."""
    annotator: str | None = None
    """Whose annotations to take from a project export."""


@dataclass(frozen=True)
class Source:
    """One document, not yet parsed. It is what travels to a worker."""

    name: str
    """Where it came from, for messages."""
    format: str
    content: bytes = field(repr=False)
    id: str
    """The document's id, unless the content states one."""
    typesystem: bytes | None = field(default=None, repr=False)
    """The descriptor found beside it."""
    first_line: int = 1
    context: str = ""
    """What an earlier document of the file declared for all that follow."""


@dataclass(frozen=True)
class Rendered:
    """One document in an output format."""

    content: bytes
    typesystem: bytes | None = None
    """The descriptor that must lie beside it."""
    losses: tuple[str, ...] = ()
    """What the document has and the format cannot hold."""
