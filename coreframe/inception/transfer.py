"""Pulls documents from a project and pushes them to it, without losing anyone's work."""

from __future__ import annotations

import tempfile
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path, PurePath, PurePosixPath

from coreframe.batch.outputs import Claims, Destination, Writer
from coreframe.cas import names
from coreframe.cas.checks import problems_of
from coreframe.cas.removal import remove
from coreframe.cas.store import Store
from coreframe.cas.views import update_store
from coreframe.cas.xmi_reader import read_xmi
from coreframe.cas.xmi_writer import XmiWriter
from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.formats import FORMATS
from coreframe.formats.archive import document_stem
from coreframe.formats.base import ReadOptions, Rendered, Source
from coreframe.formats.project_export import CURATION, INITIAL, pick
from coreframe.formats.xmi import declared_types
from coreframe.inception.remote import NotFound, Project, RemoteDocument

_XMI = FORMATS["xmi"]


def _file_name(stem: str) -> str:
    return str(Destination(Path(), True, _XMI).target(PurePath(), stem))


def _local_name(name: str) -> str:
    return _file_name(str(document_stem(PurePosixPath(name.replace("/", "_")))))


def _save(source: Source, target: Path) -> None:
    with Writer(_XMI) as writer:
        writer.write(target, Rendered(source.content, source.typesystem))


def _store_of(source: Source) -> Store:
    return read_xmi(source.content, declared_types(source, ReadOptions()))


class Pull:
    """Saves documents exactly as the server sends them."""

    def __init__(
        self, project: Project, folder: Path, annotator: str | None, claims: Claims
    ) -> None:
        self._project, self._folder, self._annotator = project, folder, annotator
        self._claims = claims

    def __call__(self, document: RemoteDocument) -> str:
        user = pick(self._project.versions(document), self._annotator, "it")
        if user is None:
            return f"skipped, as it has no work by {self._annotator}"
        target = self._folder / _local_name(document.name)
        if not self._claims.claim(target, document.name):
            return f"skipped, as {target} exists"
        _save(self._project.download(document, user), target)
        return f"saved {'the source' if user == INITIAL else f'the work of {user}'} as {target}"


class Push:
    """Uploads new documents. With `replace`, it overwrites that user's version of the others."""

    def __init__(self, project: Project, replace: str | None, backups: Path) -> None:
        self._project, self._backups = project, backups
        self._user = CURATION if replace == "curation" else replace
        self._remote: dict[str, list[RemoteDocument]] = {}
        for document in project.documents():
            self._remote.setdefault(_local_name(document.name), []).append(document)
        self._pushed: set[str] = set()

    def __call__(self, document: Document, stem: str) -> str:
        name = _file_name(stem)
        if name in self._pushed:
            raise InputError(f"another input is also called {name}; rename one")
        self._pushed.add(name)
        # A document export of `a.txt` may be called `a.txt.xmi`.
        alias = _local_name(stem)
        named = [remote for remote in self._remote.get(alias, []) if remote.name == stem]
        matches = self._remote.get(name, named)
        if matches and not self._user:
            return f"skipped, as the project has {matches[0].name} (see --replace)"
        if len(matches) > 1:
            raise InputError(
                f"it could be any of {', '.join(m.name for m in matches)}; rename them"
            )
        store = update_store(document)
        if records := store.select(names.CAS_METADATA):
            remove(store, records)
        if fatal := [problem for problem in problems_of(store) if problem.fatal]:
            raise InputError(f"INCEpTION would reject it: {fatal[0]}; see `coreframe validate`")
        if matches and self._user:
            return self._replace(matches[0], self._user, store)
        self._project.create(name, XmiWriter(store).write())
        return f"uploaded as {name}"

    def _replace(self, remote: RemoteDocument, user: str, store: Store) -> str:
        state = self._project.versions(remote).get(user)
        try:
            old = self._project.download(remote, user)
        except NotFound:
            if state:
                raise
            old = None
        _check_compatible(store, _store_of(old or self._project.download(remote, INITIAL)))
        outcome = f"stored as the work of {user} on {remote.name}"
        if old:
            backup = self._backup_folder / _local_name(remote.name)
            _save(old, backup)
            outcome += f"; the old version is {backup}"
        self._project.replace(remote, user, XmiWriter(store).write(), state)
        return outcome

    @cached_property
    def _backup_folder(self) -> Path:
        """A new one for each push, so that no backup replaces another."""
        self._backups.mkdir(parents=True, exist_ok=True)
        prefix = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-"
        return Path(tempfile.mkdtemp(prefix=prefix, dir=self._backups))


def _check_compatible(new: Store, stored: Store) -> None:
    """The server refuses these too, but without saying what to do."""
    remedy = "pull the document, run coreframe on that file, and push the result"
    if new.text.removesuffix("\n") != stored.text.removesuffix("\n"):
        raise InputError(f"its text differs from the server's; {remedy}")
    for name in (names.SENTENCE, names.TOKEN):
        ours, theirs = ([(a.begin, a.end) for a in store.select(name)] for store in (new, stored))
        if ours != theirs:
            raise InputError(f"its {names.short(name).lower()}s differ from the server's; {remedy}")
