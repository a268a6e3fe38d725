"""Print coreframe's speed as ratios from one run. Use an idle machine.

python benchmarks/speed.py DATA [--stanza PYTHON] [--lang CODE] [--only PART]
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import cassis
import requests
import workloads

import coreframe

Row = tuple[str, str, str]
"""The work, its target, and what was measured."""

_BATCH_TOKENS = 240_000
_SAMPLE_TOKENS = 30_000
_SHAPE_TOKENS = 25_000
_TREEBANKS = {"eu": "eu/treebank/dev.ud2.conllu", "hr": "hr/treebank/dev.conllu"}


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def command(*arguments: object) -> Cost:
    start = time.perf_counter()
    call = [sys.executable, "-m", "coreframe", *map(str, arguments)]
    process = subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    messages = process.stderr.read() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(call)} failed:\n{messages}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9)


def bare_load_and_save(folder: Path) -> float:
    typesystem = cassis.load_typesystem(folder / "TypeSystem.xml")
    start = time.perf_counter()
    for path in folder.glob("*.xmi"):
        cassis.load_cas_from_xmi(path, typesystem).to_xmi(folder / "bare.tmp")
    return time.perf_counter() - start


def recommender_request(text: str) -> dict[str, Any]:
    typesystem = cassis.TypeSystem()
    layer = typesystem.create_type("webanno.custom.Mention")
    typesystem.create_feature(layer, "entity", "uima.cas.String")
    typesystem.create_feature(layer, "inception_internal_predicted", "uima.cas.Boolean")
    xmi = cassis.Cas(typesystem, sofa_string=text).to_xmi()
    return {
        "typeSystem": typesystem.to_xml(),
        "document": {"xmi": xmi, "documentId": 1, "userId": "benchmark"},
        "metadata": {"layer": layer.name, "feature": "entity"},
    }


class Benchmark:
    def __init__(self, data: Path, language: str, scratch: Path, stanza: Path | None) -> None:
        self.data, self.language, self.stanza = data, language, stanza
        self.scratch = scratch / language
        self.scratch.mkdir()

    def run(self, source: Path, output: str, *options: object) -> Cost:
        target = f"{self.scratch}/{output}"
        return command("run", "--lang", self.language, source, "-o", target, "--force", *options)

    def file(self, name: str, text: str) -> Path:
        path = self.scratch / f"{name}.txt"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def corpus(self, name: str, tokens: int) -> Path:
        for number, text in enumerate(workloads.documents(self.data, self.language, tokens)):
            self.file(f"{name}/{number:05}", text)
        return self.scratch / name

    @cached_property
    def start_up(self) -> float:
        short = self.file("short", workloads.book(self.data, self.language, 100))
        return min(self.run(short, "short.xmi").seconds for _ in range(3))

    def start(self) -> Iterator[Row]:
        for arguments in ("--help", "packs"):
            seconds = min(command(arguments).seconds for _ in range(5))
            yield f"`coreframe {arguments}`", "under 0.3 s", f"{seconds:.2f} s"
        yield "A short text to XMI", "under 2.5 s", f"{self.start_up:.2f} s"

    def batch(self) -> Iterator[Row]:
        texts = self.corpus("batch", _BATCH_TOKENS)
        one, two = (self.run(texts, "batch-out/", "--jobs", jobs).seconds for jobs in (1, 2))
        shutil.rmtree(self.scratch / "batch-out")
        rate = sum(workloads.count_tokens(p.read_text("utf-8")) for p in texts.iterdir()) / two
        yield "Raw text to XMI on two cores, tokens/s", "", f"{rate:,.0f}"
        yield "Two workers against one", "at least 1.7×", f"{one / two:.2f}×"
        if self.stanza:
            baseline = self._stanza_rate()
            yield "Stanza's analysis alone on two cores, tokens/s", "", f"{baseline:,.0f}"
            yield "Two cores, against Stanza", "at least 5×", f"{rate / baseline:.1f}×"

    def _stanza_rate(self) -> float:
        self.run(self.corpus("stanza", _SAMPLE_TOKENS // 3), "stanza.conllu")
        script = Path(__file__).with_name("stanza_baseline.py")
        files = [self.data / _TREEBANKS[self.language], self.scratch / "stanza.conllu"]
        options = ["--lang", self.language, "--models", self.scratch / "stanza-models"]
        call = [self.stanza, script, *files, *options]
        return float(subprocess.check_output(list(map(str, call))).split()[-1])

    def overhead(self) -> Iterator[Row]:
        analysed = self.scratch / "analysed"
        raw = self.run(self.corpus("sample", _SAMPLE_TOKENS), "analysed/", "--jobs", 1).seconds
        again = self.run(analysed, "again/", "--jobs", 1, "--existing", "replace").seconds
        bare = bare_load_and_save(analysed)
        for work, target, seconds in (("Raw text", 2.5, raw), ("Analysed XMI", 2, again)):
            ratio = (seconds - self.start_up) / bare
            yield f"{work} to XMI, against bare cassis", f"at most {target}×", f"{ratio:.2f}×"

    def book(self) -> Iterator[Row]:
        small, large = (
            self.run(self.file("book", workloads.book(self.data, self.language, n)), "book.xmi")
            for n in (20_000, 200_000)
        )
        ratio = (large.seconds - self.start_up) / (small.seconds - self.start_up)
        yield "One document, 200,000 against 20,000 tokens", "at most 12×", f"{ratio:.1f}×"
        yield "Memory for 200,000 tokens", "under 2 GB", f"{large.gigabytes:.2f} GB"

    def shapes(self) -> Iterator[Row]:
        prose = self.file("prose", workloads.book(self.data, self.language, _SHAPE_TOKENS))
        usual = self.run(prose, "shape.xmi").seconds
        for name, text in workloads.awkward_texts(self.data, self.language, _SHAPE_TOKENS).items():
            seconds = self.run(self.file("shape", text), "shape.xmi").seconds
            yield f"25,000 tokens with {name}, against prose", "", f"{seconds / usual:.1f}×"

    def interfaces(self) -> Iterator[Row]:
        small, large = (dict(self._interface_times(tokens)) for tokens in (2_000, 20_000))
        for work in small:
            measured = f"{small[work] / small['run']:.2f}×, {large[work] / large['run']:.2f}×"
            if work != "run":
                yield f"{work}, against `run`: 2,000 and 20,000 tokens", "", measured

    def _interface_times(self, tokens: int) -> Iterator[tuple[str, float]]:
        text = workloads.book(self.data, self.language, tokens)
        yield "run", self.run(self.file("one", text), "one.xmi").seconds
        xmi = self.scratch / "one.xmi"
        for name in ("conllu", "tsv", "json", "html"):
            cost = command("convert", xmi, "-o", xmi.with_suffix(f".{name}"), "--force")
            yield f"`convert` XMI to .{name}", cost.seconds
        key = xmi.with_suffix(".conllu")
        yield "`evaluate`", command("evaluate", key, key).seconds
        yield "`validate`", command("validate", xmi).seconds
        self.run(self.corpus(f"train{tokens}", tokens), "train.conllu")
        training = ("--lang", self.language, self.scratch / "train.conllu", "--force")
        yield "`train`", command("train", *training, "-o", self.scratch / "model").seconds
        yield "`serve`, warm", self._request_seconds(text)
        resolve = coreframe.load(self.language)
        resolve(text[:500])
        start = time.perf_counter()
        resolve(text)
        yield "The Python API, warm", time.perf_counter() - start

    def serve(self) -> Iterator[Row]:
        seconds = self._request_seconds(workloads.book(self.data, self.language, 1_000))
        yield "`serve`, warm, 1,000 tokens", "under 1 s", f"{seconds:.2f} s"

    def _request_seconds(self, text: str) -> float:
        body = recommender_request(text)
        call = [sys.executable, "-m", "coreframe", "serve", "--lang", self.language, "--port", "0"]
        with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = server.stderr.readline().split()[-1] if server.stderr else ""
                start = time.perf_counter()
                requests.post(f"{address}/predict", json=body, timeout=600).raise_for_status()
                return time.perf_counter() - start
            finally:
                server.terminate()


PARTS = ("start", "serve", "batch", "overhead", "book", "shapes", "interfaces")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/development.md")
    parser.add_argument("--stanza", type=Path, metavar="PYTHON", help="a Python that has Stanza")
    parser.add_argument("--lang", nargs="+", default=["eu", "hr"])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    print(f"| Work | Target | {' | '.join(args.lang)} |\n|---|---|{'---|' * len(args.lang)}")
    with TemporaryDirectory() as scratch:
        benchmarks = [Benchmark(args.data, code, Path(scratch), args.stanza) for code in args.lang]
        for part in args.only:
            for rows in zip(*(list(getattr(b, part)()) for b in benchmarks), strict=True):
                print("|", " | ".join([*rows[0][:2], *(row[2] for row in rows)]), "|", flush=True)


if __name__ == "__main__":
    main()
