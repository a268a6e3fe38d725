"""Turns the paths that a user gives into documents, without holding more than one at a time."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePath

from coreframe import formats
from coreframe.errors import UsageError
from coreframe.formats.base import ReadOptions, Source

STANDARD_STREAM = Path("-")
TYPESYSTEM = "TypeSystem.xml"


@dataclass(frozen=True, slots=True)
class Input:
    path: Path
    stem: PurePath
    """Its output's path below the output folder, without an ending."""
    size: int

    @property
    def name(self) -> str:
        return "standard input" if self.path == STANDARD_STREAM else str(self.path)

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"


def find_inputs(
    paths: Sequence[Path], options: ReadOptions, output: Path | None = None
) -> tuple[list[Input], list[Path]]:
    """Return the input files, and the files in the folders that are in no format that we read."""
    inputs, passed_over = [], []
    for path in paths:
        if path == STANDARD_STREAM:
            inputs.append(Input(path, PurePath("stdin"), 0))
        elif path.is_dir():
            before = len(inputs)
            for file in _files_below(path, output):
                format = formats.format_of(file.name)
                known = (format and format.readable) or file.suffix.lower() == ".zip"
                if known or options.format:
                    size = file.stat().st_size if file.exists() else 0
                    inputs.append(Input(file, formats.stem_of(file.relative_to(path)), size))
                else:
                    passed_over.append(file)
            if len(inputs) == before:
                raise UsageError(
                    f"{path} holds no file with an ending that coreframe reads, such as .txt; "
                    "name the files' format with --from"
                )
        elif path.exists():
            inputs.append(Input(path, formats.stem_of(PurePath(path.name)), path.stat().st_size))
        else:
            raise UsageError(f"{path} does not exist; give a file, a folder, a zip or -")
    return inputs, passed_over


def _files_below(folder: Path, output: Path | None) -> Iterator[Path]:
    excluded = output.resolve() if output else None

    def refuse(error: OSError) -> None:
        raise UsageError(formats.located(str(error.filename), error))

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__MACOSX")) and Path(parent, name).resolve() != excluded
        )
        for name in sorted(files):
            if not name.startswith(".") and name.lower() != TYPESYSTEM.lower():
                yield Path(parent, name)


def sources_of(input: Input, options: ReadOptions) -> Iterator[tuple[PurePath, Source, int]]:
    """Yield each document with its file's stem and with how far into the input it ends."""
    if input.is_zip:
        from coreframe.formats.archive import members

        for stem, source in members(input.path, options):
            yield stem, _with_typesystem(source, None, options), 0
        return
    piped = input.path == STANDARD_STREAM
    with nullcontext(sys.stdin.buffer) if piped else input.path.open("rb") as file:
        for source in formats.split(input.name, file, input.stem.name, options):
            position = file.tell() if input.size else 0
            yield (
                input.stem,
                _with_typesystem(source, None if piped else input.path, options),
                position,
            )


def _with_typesystem(source: Source, path: Path | None, options: ReadOptions) -> Source:
    if source.format not in ("xmi", "jsoncas"):
        return source
    descriptor = options.typesystem
    if descriptor is None and path is not None:
        beside = [
            path.with_name(name)
            for name in (TYPESYSTEM, TYPESYSTEM.lower(), "TypeSystem.XML", TYPESYSTEM.upper())
        ]
        descriptor = next(filter(Path.is_file, beside), None)
    if descriptor is None:
        return source
    status = descriptor.stat()
    return replace(
        source, typesystem=_descriptor(descriptor.absolute(), status.st_mtime_ns, status.st_size)
    )


@lru_cache(maxsize=8)
def _descriptor(path: Path, *version: int) -> bytes:
    return path.read_bytes()
