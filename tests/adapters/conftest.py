import os
import socket

import pytest
from adapters import toy_models


@pytest.fixture(scope="session", params=["stanza", "classla"])
def library(request):
    """The name of each installed library. COREFRAME_LIBRARY names one that must not be skipped."""
    name = request.param
    if os.environ.get("COREFRAME_LIBRARY") != name:
        pytest.importorskip(name, reason=f'needs the extra: pip install ".[{name}]"')
    return name


@pytest.fixture(scope="session")
def models(library, tmp_path_factory):
    folder = tmp_path_factory.mktemp(library)
    getattr(toy_models, f"train_{library}")(folder)
    return folder


@pytest.fixture
def offline(monkeypatch):
    """Fail the test if it looks up a host or opens a connection, even where that is caught."""
    attempts = []

    def refuse(*arguments):
        attempts.append(arguments)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert attempts == []
