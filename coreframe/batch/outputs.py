"""Where results go, and the rules that keep an output from destroying anything."""

import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO

from coreframe.batch.inputs import STANDARD_STREAM, TYPESYSTEM, Input
from coreframe.errors import InputError, UsageError, unknown
from coreframe.files import PARTIAL_SUFFIX, atomic_write, write_atomically
from coreframe.formats import FORMATS, WRITABLE, Format, format_of
from coreframe.formats.base import Rendered

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^[.\s]|[.\s]$')
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Destination:
    path: Path | None
    """None for standard output."""
    is_folder: bool
    format: Format

    @classmethod
    def choose(cls, output: str | None, format: str | None) -> "Destination":
        if format is not None and format not in WRITABLE:
            raise unknown("output format", format, WRITABLE)
        if output is None or output == "-":
            return cls(None, False, FORMATS[format or "terminal"])
        path = Path(output)
        if output.endswith(("/", os.sep)) or path.is_dir():
            if path.is_file():
                raise UsageError(f"{path} is a file, not a folder; choose another -o")
            return cls(path, True, FORMATS[format or "xmi"])
        chosen = FORMATS[format] if format else format_of(path.name)
        if chosen is None or not chosen.writable or path.suffix.lower() == ".gz":
            endings = ", ".join(FORMATS[name].endings[0] for name in WRITABLE)
            raise UsageError(
                f"cannot tell what to write to {path}; end it in / for a folder or in one of "
                f"{endings}, or give --to"
            )
        return cls(path, False, chosen)

    def target(self, stem: PurePath, document_id: str | None = None) -> Path | None:
        """Return an input's output file, or with an id the file for one of its documents."""
        if self.path is None or not self.is_folder:
            return self.path
        if document_id is not None:
            name = _UNSAFE.sub("_", document_id).encode()[:_LONGEST_NAME].decode(errors="ignore")
            stem /= name or "_"
        return self.path / f"{stem}{self.format.endings[0]}"


class Claims:
    """Hands out each output name once, and none that an input or an existing file has."""

    def __init__(self, inputs: Sequence[Input], *, force: bool, resume: bool) -> None:
        self._force, self._resume = force, resume
        files = (input.path for input in inputs if input.path != STANDARD_STREAM)
        self._inputs = {_identity(path) for path in files if path.exists()}
        self._claimants: dict[str, str] = {}
        self._swept: set[Path] = set()

    def claim(self, target: Path, claimant: str) -> bool:
        """Return whether the file is still to be written."""
        # Names that differ only in case or composition are one file on macOS and Windows.
        key = unicodedata.normalize("NFC", str(target)).casefold()
        if key in self._claimants:
            raise InputError(
                f"{self._claimants[key]} and {claimant} would both be written to {target}; "
                "rename one, or run them with different output folders"
            )
        self._claimants[key] = claimant
        if self._resume and target.parent not in self._swept:
            self._swept.add(target.parent)
            for partial in target.parent.glob(f".*{PARTIAL_SUFFIX}"):
                partial.unlink(missing_ok=True)
        if not target.exists():
            return True
        if _identity(target) in self._inputs:
            raise InputError(f"{target} is an input and is never replaced; choose another -o")
        if not target.is_file():
            raise InputError(f"{target} is not a regular file; choose another -o")
        if not (self._force or self._resume):
            raise InputError(f"{target} exists; use --force to replace it or --resume to skip it")
        return self._force


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


class Writer:
    """Appends documents to their files. A file gets its name when it is finished."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._open = ExitStack()
        self._file: BinaryIO | None = None
        self._target: Path | None = None
        self._described: tuple[Path, bytes] | None = None

    def __enter__(self) -> "Writer":
        return self

    def __exit__(self, *failure: object) -> None:
        self._file = None
        self._open.__exit__(*failure)  # type: ignore[arg-type]

    def write(self, target: Path | None, rendered: Rendered) -> None:
        if target is None:
            sys.stdout.buffer.write(rendered.content)
            sys.stdout.buffer.flush()
            return
        if rendered.typesystem:
            self._describe(target.parent, rendered.typesystem)
        if not self._format.many:
            write_atomically(target, rendered.content)
            return
        if self._file is None or target != self._target:
            self.finish_file()
            self._file, self._target = self._open.enter_context(atomic_write(target)), target
        self._file.write(rendered.content)

    def finish_file(self) -> None:
        self._file = None
        self._open.close()

    def _describe(self, folder: Path, descriptor: bytes) -> None:
        if self._described == (folder, descriptor):
            return
        path = folder / TYPESYSTEM
        old = path.read_bytes() if path.exists() else None
        merged = descriptor
        if old not in (None, descriptor):
            from coreframe.cas import merge_descriptors

            try:
                merged = merge_descriptors(old or b"", descriptor)
            except InputError as error:
                raise InputError(f"cannot merge its types into {path}: {error}") from error
        if merged != old:
            write_atomically(path, merged)
        self._described = folder, descriptor
