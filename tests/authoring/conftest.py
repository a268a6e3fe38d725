import os
import site
import subprocess
import sys
import venv
from importlib.util import find_spec

import pytest


@pytest.fixture
def shell(tmp_path):
    """Run bash in an empty folder, with a new environment that also sees this one's packages."""
    if os.name != "posix":
        pytest.skip("needs a POSIX shell")
    for backend in ("hatchling", "editables"):
        pytest.importorskip(backend, reason=f"needs {backend}, to install packs without a network")
    root, work = tmp_path / "environment", tmp_path / "work"
    venv.create(root, with_pip=find_spec("pip") is None, symlinks=True)
    (packages,) = root.glob("lib/*/site-packages")
    inherited = (f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
    (packages / "inherited.pth").write_text("".join(inherited))
    command = root / "bin" / "coreframe"
    command.write_text('#!/bin/sh\nexec python -P -m coreframe "$@"\n')
    command.chmod(0o755)
    work.mkdir()
    settings = {
        "PATH": f"{command.parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_NO_INDEX": "1",
        # pip reads this one backwards: 0 turns isolation off.
        "PIP_NO_BUILD_ISOLATION": "0",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }

    def run(script, status=0):
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=work,
            env=os.environ | settings,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result

    run.folder = work
    return run


@pytest.fixture
def edited_pack(tmp_path, monkeypatch, cli):
    """A scaffold with one more annotator, `Extra`, visible to this process. Returns its code."""

    def make(body, first=False):
        cli("new-pack", "xx", tmp_path)
        package = tmp_path / "coreframe_xx"
        preamble = "from coreframe import *\nclass Extra(Annotator):\n"
        (package / "extra.py").write_text(preamble + "".join(f"    {line}\n" for line in body))
        pipeline = package / "pipelines" / "default.toml"
        table, text = '\n[[annotators]]\nuse = "coreframe_xx.extra:Extra"\n', pipeline.read_text()
        text = text.replace('analyser = "stanza"', 'analyser = "none"')
        pipeline.write_text(text.replace("\n[[", table + "[[", 1) if first else text + table)
        record = tmp_path / "coreframe_xx-1.dist-info"
        record.mkdir()
        (record / "entry_points.txt").write_text("[coreframe.langpacks]\nxx = coreframe_xx:pack\n")
        monkeypatch.syspath_prepend(tmp_path)
        return "xx"

    yield make
    for module in ("coreframe_xx", "coreframe_xx.extra"):
        sys.modules.pop(module, None)
