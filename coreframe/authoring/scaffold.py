"""Writes a new language pack."""

import json
import re
from pathlib import Path
from string import Template

from coreframe.errors import UsageError
from coreframe.files import write_atomically
from coreframe.pack import API_VERSION
from coreframe.registry import pack_entries
from coreframe.transducers.tables import shipped_path
from coreframe.ud import GRAMMAR

EXAMPLE = Path(__file__).with_name("example.conllu")
_TEMPLATE = Path(__file__).with_name("template")
_CODE = re.compile(r"[a-z][a-z0-9]{0,19}(?:[-_][a-z0-9]{1,20}){0,3}")
# A pack of such a code would take the place of one of coreframe's own packages.
_RESERVED = ("uima", "typesystem")


def package_name(code: str) -> str:
    return f"coreframe_{code.replace('-', '_')}"


def write_pack(code: str, folder: Path, name: str | None = None) -> None:
    """Make `folder` the root of a project. No file that is there is replaced."""
    _check_code(code)
    if folder.is_file():
        raise UsageError(f"{folder} is a file; name a folder for the new project")
    files = _files(code, " ".join((name or code).split()))
    for path in files:
        if (folder / path).exists():
            raise UsageError(f"{folder / path} exists; choose a new folder for the project")
    for path, content in files.items():
        write_atomically(folder / path, content)


def _check_code(code: str) -> None:
    if not _CODE.fullmatch(code) or code in _RESERVED:
        raise UsageError(
            f"'{code}' cannot be a language code; use the one that Universal Dependencies and "
            "Stanza use, in small letters, such as es or zh-hans"
        )
    for entry in pack_entries():
        if package_name(entry.code) == package_name(code):
            raise UsageError(
                f"{entry.distribution} already has the language '{entry.code}'; choose another "
                "code, or copy one of its pipeline files and use that with --pipeline"
            )


def _files(code: str, name: str) -> dict[Path, bytes]:
    package = package_name(code)
    values = {
        "api": API_VERSION,
        "code": code,
        "name": name,
        "package": package,
        "distribution": package.replace("_", "-"),
        # A JSON string is also one in TOML and in Python.
        "quoted_name": json.dumps(name, ensure_ascii=False),
        "quoted_description": json.dumps(f"A coreframe pack for {name}", ensure_ascii=False),
    }
    files = {}
    for source in sorted(_TEMPLATE.rglob("*.in")):
        parts = source.relative_to(_TEMPLATE).with_suffix("").parts
        path = Path(*(package if part == "package" else part for part in parts))
        files[path] = Template(source.read_text(encoding="utf-8")).substitute(values).encode()
    copied = (EXAMPLE, GRAMMAR, shipped_path(GRAMMAR))
    return files | {Path(package, source.name): source.read_bytes() for source in copied}
