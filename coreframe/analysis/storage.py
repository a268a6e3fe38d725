"""The tables of a model: compressed JSON that carries a format version."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from coreframe.errors import CoreframeError

FORMAT_VERSION = 1


def write_tables(path: Path, tables: dict[str, Any]) -> None:
    text = json.dumps(
        {"version": FORMAT_VERSION, **tables}, ensure_ascii=False, separators=(",", ":")
    )
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def read_tables(path: Path) -> dict[str, Any]:
    remedy = "Reinstall the language pack, or train its analyser again."
    try:
        tables: dict[str, Any] = json.loads(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise CoreframeError(f"{path}: cannot read the analyser ({error}). {remedy}") from error
    version = tables.pop("version", None)
    if version != FORMAT_VERSION:
        raise CoreframeError(
            f"{path}: the analyser has format {version}, not {FORMAT_VERSION}. {remedy}"
        )
    return tables
