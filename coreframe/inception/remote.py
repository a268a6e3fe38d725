"""One project on an INCEpTION server, through its remote API."""

from __future__ import annotations

import io
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

import requests
from pycaprio import Pycaprio
from pycaprio.core.exceptions import InceptionBadResponse

from coreframe.errors import InputError, UsageError, unknown
from coreframe.formats.archive import members_of
from coreframe.formats.base import ReadOptions, Source
from coreframe.formats.project_export import CURATION, INITIAL

_VARIABLES = ("INCEPTION_HOST", "INCEPTION_USERNAME", "INCEPTION_PASSWORD")
_TIMEOUTS = (15, 300)
"""Seconds to connect, and to wait for an answer."""


class NotFound(InputError):
    """The server has no such thing."""


@dataclass(frozen=True)
class RemoteDocument:
    id: int
    name: str
    state: str


class Project:
    def __init__(self, name: str) -> None:
        """Connect with the credentials in the environment. `name` may be the project's number."""
        if missing := [variable for variable in _VARIABLES if not os.environ.get(variable)]:
            raise UsageError(f"set {', '.join(missing)} in the environment")
        host, user, password = (os.environ[variable] for variable in _VARIABLES)
        self._host = _checked(host)
        credentials = os.fsencode(user), os.fsencode(password)
        self._secrets = password, b64encode(b":".join(credentials)).decode()
        self._api = Pycaprio(self._host, credentials).api
        session = self._api.client.session
        session.request = partial(session.request, timeout=_TIMEOUTS)
        try:
            with self._asking():
                projects = self._api.projects()
        except InputError as error:
            raise UsageError(f"{error}; check INCEPTION_HOST and remote-api.enabled") from None
        ids = {p.project_title: p.project_id for p in projects}
        ids |= {str(p.project_id): p.project_id for p in projects}
        ids |= {p.project_name: p.project_id for p in projects}
        if name not in ids:
            raise unknown("project", name, sorted(p.project_name for p in projects))
        self._id = ids[name]

    def documents(self) -> list[RemoteDocument]:
        with self._asking():
            found = self._api.documents(self._id)
        return [RemoteDocument(d.document_id, d.document_name, d.document_state) for d in found]

    def versions(self, document: RemoteDocument) -> dict[str, str]:
        """Return the state of each version that someone has begun, by user."""
        with self._asking():
            found = self._api.annotations(self._id, document.id)
        states = {a.user_name: a.annotation_state for a in found if a.annotation_state != "NEW"}
        curated = {CURATION: document.state} if document.state.startswith("CURATION") else {}
        return {INITIAL: document.state} | states | curated

    def download(self, document: RemoteDocument, user: str) -> Source:
        with self._asking():
            if user == INITIAL:
                content = self._api.document(self._id, document.id, "xmi")
            elif user == CURATION:
                content = self._api.curation(self._id, document.id, "xmi")
            else:
                content = self._api.annotation(self._id, document.id, quote(user, safe=""), "xmi")
        if not content.startswith(b"PK"):
            return Source(document.name, "xmi", content, document.name)
        zipped = members_of(io.BytesIO(content), document.name, PurePosixPath("_"), ReadOptions())
        sources = [source for _, source in zipped if source.format == "xmi"]
        if len(sources) != 1:
            raise InputError(f"the server sent {len(sources)} XMI files in place of one")
        return sources[0]

    def create(self, name: str, xmi: bytes) -> None:
        with self._asking():
            self._api.create_document(self._id, name, io.BytesIO(xmi), "xmi")

    def replace(self, document: RemoteDocument, user: str, xmi: bytes, state: str | None) -> None:
        content = io.BytesIO(xmi)
        with self._asking():
            if user == CURATION:
                # Unlike its siblings, this call does not give the file a name itself.
                state = state or "CURATION-IN-PROGRESS"
                self._api.create_curation(self._id, document.id, ("data", content), state, "xmi")
            else:
                state, user = state or "IN-PROGRESS", quote(user, safe="")
                self._api.create_annotation(self._id, document.id, user, content, "xmi", state)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Word each failure ourselves, since a library's text may quote the request."""
        try:
            yield
        except InceptionBadResponse as error:
            if error.status_code in (401, 403):
                raise UsageError(
                    f"{self._host} refused access (HTTP {error.status_code}); check "
                    "INCEPTION_USERNAME and INCEPTION_PASSWORD, and that the user has ROLE_REMOTE "
                    "and manages the project"
                ) from None
            kind = NotFound if error.status_code == 404 else InputError
            reason = self._reason(error.bad_response)
            raise kind(f"{self._host} answered HTTP {error.status_code}{reason}") from None
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self._host} does not answer as INCEpTION's remote API") from None
        except requests.RequestException as error:
            raise UsageError(
                f"cannot reach {self._host} ({type(error).__name__}); check INCEPTION_HOST"
            ) from None

    def _reason(self, response: requests.Response) -> str:
        reason = ""
        with suppress(ValueError, KeyError, TypeError):
            reason = "; ".join(entry["message"] for entry in response.json()["messages"])
        for secret in self._secrets:
            reason = reason.replace(secret, "***")
        return f": {reason[:500]}" if reason else ""


def _checked(host: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(host)
        if parts.scheme in ("http", "https") and parts.hostname and "@" not in host:
            return host.rstrip("/")
    raise UsageError(
        "INCEPTION_HOST must be an address such as https://inception.example.org, "
        "with no user name or password in it"
    )
