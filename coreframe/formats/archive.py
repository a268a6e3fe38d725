"""Zips: INCEpTION's document and project exports, and plain collections of files."""

from __future__ import annotations

import io
import logging
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

from coreframe import formats
from coreframe.errors import InputError
from coreframe.formats import project_export
from coreframe.formats.base import ReadOptions, Source
from coreframe.limits import MAX_DOCUMENT_BYTES, too_large

MAX_NESTING = 3
"""A project export inside a zip, with a zip for each document."""
MAX_EXPANSION = 200
"""Times the size of the outermost zip. Analysed XMI expands about 10 times."""
FREE_EXPANSION = 64 * 2**20

_TYPESYSTEM = "typesystem.xml"
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError)
_log = logging.getLogger(__name__)

Member = tuple[PurePosixPath, Source]
Entries = dict[PurePosixPath, zipfile.ZipInfo]


def members(path: Path, options: ReadOptions) -> Iterator[Member]:
    """Yield each document with its output's relative path, which has no ending."""
    with path.open("rb") as file:
        yield from members_of(file, str(path), PurePosixPath(path.stem), options)


def members_of(
    file: IO[bytes], name: str, stem: PurePosixPath, options: ReadOptions
) -> Iterator[Member]:
    reader = _Reader(options, FREE_EXPANSION + MAX_EXPANSION * file.seek(0, io.SEEK_END))
    empty = True
    try:
        for member in reader.read(file, name, stem, PurePosixPath(), depth=1):
            empty = False
            yield member
    except _DAMAGE as error:
        raise InputError(f"not a zip, or a damaged one ({error}); get a new copy") from None
    except NotImplementedError as error:
        raise InputError(f"cannot be unpacked ({error}); zip it again with deflate") from None
    if empty:
        raise InputError("the zip holds no file with an ending that coreframe reads, such as .xmi")


def safe_path(name: str) -> PurePosixPath:
    """Make a relative path that cannot leave the folder to which it is joined."""
    parts = (_UNSAFE.sub("_", part) for part in re.split(r"[/\\]", name))
    return PurePosixPath(*(part for part in parts if part.strip(". ")))


def document_stem(name: PurePosixPath) -> PurePosixPath:
    """Drop the ending of a document's name in INCEpTION, but not what follows any other dot."""
    ending = re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{1,8}", name.suffix)
    return name.with_suffix("") if ending else name


class _Reader:
    def __init__(self, options: ReadOptions, allowance: int) -> None:
        self._options = options
        self._allowance = allowance

    def read(
        self, file: IO[bytes], name: str, stem: PurePosixPath, folder: PurePosixPath, depth: int
    ) -> Iterator[Member]:
        """`stem` names a document export's one document. Other contents go below `folder`."""
        if depth > MAX_NESTING:
            raise InputError(f"zips are nested over the limit of {MAX_NESTING} deep; unpack them")
        with zipfile.ZipFile(file) as archive:
            entries = _entries(archive)
            descriptors = {p.parent: i for p, i in entries.items() if p.name.lower() == _TYPESYSTEM}
            chosen = self._choose(entries, name, stem, folder, bool(descriptors))
            self._charge([entries[path] for path in chosen] + list(descriptors.values()))
            loaded = {parent: archive.read(info) for parent, info in descriptors.items()}
            for path, target in chosen.items():
                inner = f"{name}/{path}"
                with archive.open(entries[path]) as member:
                    if path.suffix.lower() == ".zip":
                        nested = io.BytesIO(member.read())
                        yield from self.read(nested, inner, target, target, depth + 1)
                        continue
                    typesystem = next((loaded[p] for p in path.parents if p in loaded), None)
                    for source in formats.split(inner, member, target.name, self._options):
                        yield target, replace(source, typesystem=typesystem)

    def _choose(
        self, entries: Entries, name: str, stem: PurePosixPath, folder: PurePosixPath, typed: bool
    ) -> dict[PurePosixPath, PurePosixPath]:
        """Return the entries to read, each with its output's name."""
        if projects := project_export.roots(entries):
            return {
                path: folder / (root if len(projects) > 1 else "") / document_stem(document)
                for root in projects
                for document, path in project_export.choose(entries, root, name, self._options)
            }
        files = [path for path in entries if path.name.lower() != _TYPESYSTEM]
        readable = [p for p in files if self._options.format or project_export.is_readable(p)]
        if skipped := len(files) - len(readable):
            _log.info("%s: passed over %d files in no format that coreframe reads", name, skipped)
        if typed and len(readable) == 1 and readable[0].suffix.lower() == ".xmi":
            # A document export, whose XMI may bear the annotator's name.
            return {readable[0]: stem}
        return {path: folder / formats.stem_of(path) for path in readable}

    def _charge(self, infos: list[zipfile.ZipInfo]) -> None:
        """Check stated sizes, which `zipfile` never reads past, before unpacking anything."""
        for info in infos:
            if info.flag_bits & 1:
                raise InputError(f"{info.filename} is encrypted; unpack the zip first")
            found = formats.format_of(info.filename)
            if info.file_size > MAX_DOCUMENT_BYTES and not (found and found.many):
                raise InputError(f"{info.filename}: {too_large(MAX_DOCUMENT_BYTES, 'bytes')}")
            self._allowance -= info.file_size
        if self._allowance < 0:
            raise InputError(
                f"the zip expands over the limit of {MAX_EXPANSION} times its size; "
                "if you trust it, unpack it first"
            )


def _entries(archive: zipfile.ZipFile) -> Entries:
    entries: Entries = {}
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        path = safe_path(_name(info))
        hidden = any(part.startswith(("._", "__MACOSX", ".DS_Store")) for part in path.parts)
        if info.filename.endswith(("/", "\\")) or hidden or not path.name:
            continue
        if entries.setdefault(path, info) is not info:
            raise InputError(f"the zip has two entries called {path}; unpack it and rename one")
    return entries


def _name(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without the flag that says so."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename
