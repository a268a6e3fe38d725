"""Batches in real processes, with real signals."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import coreframe
from coreframe.limits import MAX_TEXT_BYTES

pytestmark = [
    pytest.mark.usefixtures("toy"),
    pytest.mark.skipif(os.name != "posix", reason="signals"),
]

RUN = ("run", "--lang", "toy")
COUNT = 100


@pytest.fixture(autouse=True)
def corpus(cli):
    Path("in").mkdir()
    for number in range(COUNT):
        Path(f"in/{number:03}.txt").write_text(f"Ana saw Ivo {number} times. Ana left.")


def start(*arguments, **options):
    command = [sys.executable, "-m", "coreframe", *RUN, *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def waiting_process(folder):
    return int(wait_for(lambda: list(folder.glob("waiting-*")))[0].name.partition("-")[2])


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def limited(name, size):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (size, size))


@pytest.mark.parametrize("output", ["", "all.conllu"])
def test_output_is_identical_for_any_number_of_workers(cli, output):
    for jobs in "13":
        assert cli(*RUN, "in", "-o", f"out{jobs}/{output}", "--jobs", jobs).status == 0
    assert contents("out1") == contents("out3")
    assert len(list(coreframe.read("out3"))) == COUNT


@pytest.mark.parametrize(
    ("content", "jobs", "cause"),
    [
        (b"RAISE", "1", "ZeroDivisionError: as asked"),
        (b"\x00\x01\x00\x02\x00", "2", "not text"),
        (b"DIE", "2", "the worker died"),
    ],
)
def test_one_bad_document_is_named_and_the_rest_are_written(cli, content, jobs, cause):
    Path("in/040.txt").write_bytes(content)
    result = cli(*RUN, "in", "-o", "out/", "--to", "jsonl", "--jobs", jobs)
    [error] = [line for line in result.err.splitlines() if line.startswith("error")]
    assert result.status == 1 and "in/040.txt" in error and cause in error
    assert set(contents("out")) == {f"{n:03}.jsonl" for n in range(COUNT) if n != 40}


def test_one_bad_line_of_a_large_file_costs_one_document(cli):
    Path("many.jsonl").write_text('{"text": "Ana Ana"}\n{oops\n\n{"text": "Ivo Ivo"}\n')
    result = cli(*RUN, "many.jsonl", "--to", "jsonl")
    assert result.status == 1 and "many.jsonl (many-2): line 2: not JSON" in result.err
    assert [json.loads(line)["id"] for line in result.out.splitlines()] == ["many-1", "many-4"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("output", ["", "all.jsonl"])
def test_a_stopped_run_leaves_only_whole_files_and_resumes(cli, toy, stop, output):
    Path("in/070.txt").write_text("WAIT")
    call = ("in", "-o", f"out/{output}", "--to", "jsonl")
    # A shell ignores Ctrl-C in its background jobs, and their children inherit that.
    run = start(
        *call, "--jobs", "2", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    worker = waiting_process(toy)
    wait_for(lambda: list(Path("out").glob(".all*" if output else "063.jsonl")))
    run.send_signal(stop)
    # The pipe closes only once the workers, which share it, have gone too.
    assert "Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode != 0 and worker != run.pid
    finished = {path: path.stat().st_ino for path in Path("out").glob("*.jsonl")}
    assert len(finished) == (0 if output else 64)

    (toy / "go").touch()
    assert cli(*RUN, *call, "--resume", "--jobs", "1").status == 0
    cli(*RUN, "in", "-o", f"whole/{output}", "--to", "jsonl", "--jobs", "1")
    assert contents("out") == contents("whole")
    assert finished == {path: path.stat().st_ino for path in finished}


def test_a_full_disk_leaves_no_partial_file():
    run = start(
        "in", "-o", "out/all.conllu", "--jobs", "1", preexec_fn=limited("RLIMIT_FSIZE", 9000)
    )
    error = run.communicate()[1]
    assert run.returncode == 1 and "--resume" in error and "Traceback" not in error
    assert contents("out") == {}


def test_a_huge_text_is_refused_within_a_cap_on_memory():
    with Path("huge.txt").open("wb") as file:
        file.truncate(200 * MAX_TEXT_BYTES)
    run = start("huge.txt", preexec_fn=limited("RLIMIT_AS", 2**30))
    assert "huge.txt: the document is over the limit" in run.communicate(timeout=60)[1]
    assert run.returncode == 1


def test_a_dask_cluster_gives_the_same_files_though_a_worker_is_killed(cli, toy):
    distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
    Path("in/070.txt").write_text("WAIT")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        run = start("in", "-o", "out/", "--scheduler", cluster.scheduler_address)
        os.kill(waiting_process(toy), signal.SIGKILL)
        (toy / "go").touch()
        error = run.communicate(timeout=120)[1]
    assert run.returncode == 0, error
    cli(*RUN, "in", "-o", "local/", "--jobs", "1")
    assert contents("out") == contents("local")
