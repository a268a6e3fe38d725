"""`coreframe download` through each library's own downloader, from a server on loopback."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def download(library, models, tmp_path):
    served = tmp_path / "served"
    shutil.copytree(models / "hr", served / "hr")
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        resources = json.loads((models / "resources.json").read_text())
        resources["url"] = address + ("/{lang}/{filename}" if library == "stanza" else "")
        resources["hr"]["lang_name"] = "Croatian"
        for path in served.glob("hr/*/*.pt"):
            if entry := resources["hr"][path.parent.name]:
                link = path.relative_to(served).as_posix()
                entry[path.stem] = {"md5": hashlib.md5(path.read_bytes()).hexdigest(), "link": link}
        (served / "resources_test.json").write_text(json.dumps(resources))
        prefix = library.upper()
        settings = {
            f"{prefix}_RESOURCES_URL": address,
            f"{prefix}_RESOURCES_VERSION": "test",
            f"{prefix}_RESOURCES_DIR": str(tmp_path / "default"),
            f"{prefix}_MODEL_URL": "default",
            "no_proxy": "127.0.0.1",
        }

        def call(command, language, *more):
            arguments = [command, "--lang", language, "--analyser", library, *more]
            return subprocess.run(
                [sys.executable, "-m", "coreframe", *arguments],
                env=os.environ | settings,
                input="Ana Horvat vidi psa. Ana Horvat čuje brata.",
                capture_output=True,
                encoding="utf-8",
            )

        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield call
        server.shutdown()


def test_run_finds_what_download_fetched(download):
    fetched = download("download", "hr")
    assert (fetched.returncode, fetched.stdout) == (0, ""), fetched.stderr
    assert "\tbrat\tNOUN\t" in download("run", "hr", "-", "--to", "conllu").stdout


def test_a_failed_download_is_an_error_without_a_traceback(download, tmp_path):
    next(tmp_path.glob("served/hr/pos/*.pt")).write_bytes(b"cut short")
    failed = download("download", "hr", "--models", str(tmp_path / "named"))
    assert failed.returncode == 1
    assert "cannot download its models for 'hr'" in failed.stderr
    assert "Traceback" not in failed.stderr
