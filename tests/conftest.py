import os
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from coreframe.cli import main

Result = namedtuple("Result", "status out err")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The corpora, papers and samples, which are other people's work and lie beside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora and samples in ../shared")
    return folder


@pytest.fixture
def toy(tmp_path_factory, monkeypatch):
    """Install the pack in tests/toy, for this process and those that it starts."""
    site = tmp_path_factory.mktemp("site")
    record = site / "coreframe_toy-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: coreframe-toy\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[coreframe.langpacks]\ntoy = coreframe_toy:pack\n")
    for folder in (site, Path(__file__).parent / "toy"):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("TOY_FOLDER", str(site))
    return site


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Call the command line in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return call
