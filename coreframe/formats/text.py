"""Plain text, and the decoding that all text formats share."""

import codecs
import io
import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import IO

from bs4.dammit import EncodingDetector, UnicodeDammit

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.formats.base import ReadOptions, Source
from coreframe.limits import MAX_DOCUMENT_BYTES, too_large

# Its one warning is about a guess that `decode` refuses with a message of our own.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(source: Source, options: ReadOptions) -> str:
    """Follow the BOM; without one, take --encoding, or else UTF-8 and then the pack's code page."""
    content, marked = EncodingDetector.strip_byte_order_mark(source.content)
    stated = marked or options.encoding
    encodings = [stated] if stated else ["utf-8", *filter(None, [options.code_page])]
    decoded = UnicodeDammit(content, known_definite_encodings=encodings)
    text = decoded.unicode_markup or ""
    # The library goes on to guess when none of these fits, and a guess may garble the text.
    guessed = content and len(decoded.tried_encodings) > len(encodings)
    if guessed or text.count("\0") > 1 + len(text) // 100:
        raise _undecodable(" or ".join(encodings))
    return text


def _undecodable(tried: str) -> InputError:
    return InputError(f"this is not text in {tried}; save it as UTF-8 text, or give its --encoding")


def parse(source: Source, options: ReadOptions) -> Document:
    return Document(decode(source, options), source.id)


def split_lines(
    whole: Source, file: IO[bytes], options: ReadOptions, starts: Callable[[str], bool]
) -> Iterator[tuple[Source, list[str]]]:
    """Cut a file before each line that starts a document. Yield each with its lines.

    Unless the encoding is stated, the lines are raw bytes as Latin-1: good for finding keywords.
    """
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    head = buffered.peek(4)
    unmarked, marked = EncodingDetector.strip_byte_order_mark(head)
    buffered.read(len(head) - len(unmarked))
    stated = marked or options.encoding
    reader = io.TextIOWrapper(buffered, encoding=stated or "latin-1")
    lines: list[str] = []
    first_line, size = 1, 0

    def piece() -> tuple[Source, list[str]]:
        content = "".join(lines).encode("utf-8-sig" if stated else "latin-1")
        return replace(whole, content=content, first_line=first_line), lines

    try:
        while line := reader.readline(MAX_DOCUMENT_BYTES + 1):
            if starts(line) and lines:
                yield piece()
                first_line, lines, size = first_line + len(lines), [], 0
            lines.append(line)
            size += len(line)
            if size > MAX_DOCUMENT_BYTES:
                raise InputError(f"line {first_line}: {too_large(MAX_DOCUMENT_BYTES, 'bytes')}")
    except UnicodeError as error:
        raise _undecodable(str(stated)) from error
    finally:
        if not reader.closed:
            reader.detach().detach()
    yield piece()


def readable(fragment: str, source: Source, options: ReadOptions) -> str:
    """Decode a fragment of the lines that `split_lines` gave with this source."""
    if source.content.startswith(codecs.BOM_UTF8):
        return fragment
    try:
        return decode(replace(source, content=fragment.encode("latin-1")), options)
    except InputError:
        return fragment  # Parsing reports it, for this document alone.
