import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from coreframe import formats
from coreframe.batch.inputs import Input, find_inputs, sources_of
from coreframe.batch.work import label
from coreframe.cli.options import add_read_options, read_options, say
from coreframe.errors import InputError
from coreframe.formats.base import ReadOptions
from coreframe.formats.terminal import printable
from coreframe.inception import Problem, validate

_SHOWN_OF_A_KIND = 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", metavar="INPUT", nargs="+", type=Path, help="a file, a folder, a zip or -"
    )
    parser.add_argument("--all", action="store_true", help="list every problem of a kind")
    add_read_options(parser)


def run(args: argparse.Namespace) -> int:
    options = read_options(args)
    passed: Counter[bool] = Counter()
    for input in find_inputs(args.inputs, options)[0]:
        for name, problems in _check(input, options):
            passed[not any(problem.fatal for problem in problems)] += 1
            for line in _report(problems, everything=args.all) or ["ok"]:
                print(printable(f"{name}: {line}"))
    say(f"{passed[True]} of {passed.total()} documents pass")
    return 1 if passed[False] else 0


def _check(input: Input, options: ReadOptions) -> Iterator[tuple[str, list[Problem]]]:
    try:
        for _stem, source, _position in sources_of(input, options):
            try:
                yield label(source), validate(formats.parse(source, options))
            except InputError as error:
                yield label(source), [Problem("unreadable", str(error))]
    except (InputError, OSError) as error:
        yield input.name, [Problem("unreadable", str(error))]


def _report(problems: list[Problem], everything: bool) -> list[str]:
    seen: Counter[str] = Counter()
    lines = []
    for problem in problems:
        seen[problem.check] += 1
        if everything or seen[problem.check] <= _SHOWN_OF_A_KIND:
            lines.append(str(problem))
    for check, count in seen.items():
        if count > _SHOWN_OF_A_KIND and not everything:
            lines.append(f"and {count - _SHOWN_OF_A_KIND} more, which --all lists [{check}]")
    return lines
