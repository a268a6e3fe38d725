"""Decides whose version of each document to take from an INCEpTION project export."""

import logging
import re
from collections import Counter
from collections.abc import Collection
from pathlib import PurePosixPath

from coreframe import formats
from coreframe.errors import InputError
from coreframe.formats.base import ReadOptions

CURATION = "CURATION_USER"
INITIAL = "INITIAL_CAS"
"""The document as it was uploaded."""

_MANIFEST = re.compile(r"exportedproject\d*\.json")
_log = logging.getLogger(__name__)

Versions = dict[str, PurePosixPath]


def is_readable(path: PurePosixPath) -> bool:
    found = formats.format_of(path.name)
    return path.suffix.lower() == ".zip" or bool(found and found.readable)


def roots(paths: Collection[PurePosixPath]) -> list[PurePosixPath]:
    """Return the folders of a zip that are project exports."""
    return list(dict.fromkeys(path.parent for path in paths if _MANIFEST.fullmatch(path.name)))


def pick(users: Collection[str], wanted: str | None, document: str) -> str | None:
    """Take the wanted annotator; by default the curation, or else the only annotator."""
    if wanted:
        wanted = CURATION if wanted == "curation" and wanted not in users else wanted
        return wanted if wanted in users else None
    if CURATION in users:
        return CURATION
    people = sorted(set(users) - {INITIAL})
    if len(people) > 1:
        raise InputError(
            f"{document} has several annotators and no curation; "
            f"choose with --annotator: {', '.join(people)}"
        )
    return next(iter(people or users), None)


def choose(
    paths: Collection[PurePosixPath], root: PurePosixPath, name: str, options: ReadOptions
) -> list[tuple[PurePosixPath, PurePosixPath]]:
    """Return each document's name with the entry that holds the chosen version."""
    documents = _versions(paths, root)
    if not documents:
        raise InputError(
            "this project export holds no XMI; export it again (Settings, Export, Backup archive) "
            "with 'UIMA CAS XMI' as the secondary format"
        )
    users = {d: pick(versions, options.annotator, str(d)) for d, versions in documents.items()}
    taken = Counter(user for user in users.values() if user)
    if not taken:
        everyone = sorted({user for versions in documents.values() for user in versions})
        raise InputError(
            f"the export has no work by {options.annotator}; choose from: {', '.join(everyone)}"
        )
    sources = {path for path in paths if path.is_relative_to(root / "source")}
    known = {root / "source" / document for document in documents} | sources
    summary = ", ".join(f"{count} by {user}" for user, count in sorted(taken.items()))
    _log.info("%s: took %d of %d documents: %s", name, taken.total(), len(known), summary)
    return [(document, documents[document][user]) for document, user in users.items() if user]


def _versions(
    paths: Collection[PurePosixPath], root: PurePosixPath
) -> dict[PurePosixPath, Versions]:
    inside = [path.relative_to(root) for path in paths if path.is_relative_to(root)]
    users = {path.stem for path in inside if path.parts[0] == "annotation_ser"} | {INITIAL}
    documents: dict[PurePosixPath, Versions] = {}
    for path in inside:
        # Plain text, as a secondary format, has none of the annotators' work.
        usable = is_readable(path) and path.suffix.lower() != ".txt"
        if usable and len(path.parts) > 2 and path.parts[0] in ("annotation", "curation"):
            user = CURATION if path.parts[0] == "curation" else _user(path.stem, users)
            versions = documents.setdefault(PurePosixPath(*path.parts[1:-1]), {})
            versions[path.name if user in versions else user] = root / path
    return documents


def _user(stem: str, users: set[str]) -> str:
    """Some versions put random digits after the name."""
    if stem in users:
        return stem
    fitting = [user for user in users if stem.startswith(user) and stem[len(user) :].isdigit()]
    return max(fitting, key=len) if fitting else re.sub(r"(?<=\D)\d{9,}$", "", stem)
