"""The table of formats. A format's module is imported when a document needs it."""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import IO

from coreframe.document import Document
from coreframe.errors import CoreframeError, InputError, unknown
from coreframe.formats.base import ReadOptions, Rendered, Source
from coreframe.limits import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, check_length, too_large


@dataclass(frozen=True)
class Format:
    name: str
    endings: tuple[str, ...]
    """Of file names. The first is the one that we write."""
    readable: bool = True
    writable: bool = True
    many: bool = False
    """A file holds many documents."""
    needs_tokens: bool = False
    bytes_per_character: int = 1
    """A rough figure, for sharing out work."""

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__name__}.{self.name}")


FORMATS = {
    format.name: format
    for format in (
        Format("text", (".txt", ".text"), writable=False),
        Format("xmi", (".xmi",), bytes_per_character=40),
        Format("jsoncas", (".json",), bytes_per_character=60),
        Format("conllu", (".conllu",), many=True, needs_tokens=True, bytes_per_character=8),
        Format(
            "conll2012",
            (".conll", ".conll2012", "_conll", ".key", ".response"),
            many=True,
            needs_tokens=True,
            bytes_per_character=8,
        ),
        Format("tsv", (".tsv",), needs_tokens=True, bytes_per_character=8),
        Format("jsonl", (".jsonl", ".ndjson"), many=True),
        Format("html", (".html", ".htm"), readable=False),
        Format("terminal", (), readable=False, many=True),
    )
}
READABLE = [name for name, format in FORMATS.items() if format.readable]
WRITABLE = [name for name, format in FORMATS.items() if format.writable and format.endings]


def format_of(name: str) -> Format | None:
    """Tell a format by a file's name, which may end in .gz."""
    name = name.lower().removesuffix(".gz")
    return next((format for format in FORMATS.values() if name.endswith(format.endings)), None)


def input_format(name: str, options: ReadOptions) -> Format:
    if options.format:
        if options.format not in READABLE:
            raise unknown("input format", options.format, READABLE)
        return FORMATS[options.format]
    return format_of(name) or FORMATS["xmi" if name.lower().endswith(".xml") else "text"]


def stem_of(path: PurePath) -> PurePath:
    """Drop the ending that names the format, and a .gz after it."""
    return (path.with_suffix("") if path.suffix.lower() == ".gz" else path).with_suffix("")


def split(name: str, file: IO[bytes], stem: str, options: ReadOptions) -> Iterator[Source]:
    """Cut a file into its documents, holding one at a time."""
    format = input_format(name, options)
    if not format.readable:
        raise InputError(f"{format.name} cannot be read; give one of: {', '.join(READABLE)}")
    try:
        stream = gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file
        whole = Source(name, format.name, b"", stem)
        if format.many:
            yield from format.module.split(whole, stream, options)
        else:
            limit = MAX_TEXT_BYTES if format.name == "text" else MAX_DOCUMENT_BYTES
            yield replace(whole, content=_read_at_most(stream, limit))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip file is damaged ({error}); get a new copy") from error


def _read_at_most(file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
    content = io.BytesIO()
    while block := file.read(2**20):
        if content.tell() + len(block) > limit:
            raise too_large(limit, "bytes")
        content.write(block)
    return content.getvalue()


def parse(source: Source, options: ReadOptions) -> Document:
    document: Document = FORMATS[source.format].module.parse(source, options)
    check_length(document.text)
    return document


def render(document: Document, format: Format, options: ReadOptions, ordinal: int = 0) -> Rendered:
    if format.needs_tokens:
        from coreframe.formats.rough import segment_roughly

        segment_roughly(document)
    rendered: Rendered = format.module.render(document, options, ordinal)
    return rendered


def located(name: str, error: Exception) -> str:
    """Word an error for the user, with the input that caused it."""
    if isinstance(error, CoreframeError):
        return str(error) if str(error).startswith(name) else f"{name}: {error}"
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}; check the path and its permissions"
    if isinstance(error, MemoryError):
        return f"{name}: out of memory; split the document or use fewer --jobs"
    return f"{name}: unexpected {type(error).__name__}: {error}; please report this"
