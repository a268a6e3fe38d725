import argparse
from pathlib import Path

from coreframe.authoring.checks import run_checks
from coreframe.cli.options import say
from coreframe.errors import UsageError, unknown
from coreframe.formats.terminal import printable
from coreframe.registry import pack_entries


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", help="the language of an installed pack")
    parser.add_argument(
        "samples",
        metavar="SAMPLE",
        nargs="*",
        type=Path,
        help="files whose first documents to try (default: the pack's example)",
    )


def run(args: argparse.Namespace) -> int:
    codes = dict.fromkeys(entry.code for entry in pack_entries())
    if args.code not in codes:
        raise UsageError(f"{unknown('language', args.code, codes)}, or install the pack first")
    failures = 0
    subject = None
    for outcome in run_checks(args.code, args.samples):
        if outcome.subject != subject:
            print(printable(subject := outcome.subject))
        if outcome.problem:
            failures += 1
            print(printable(f"  FAILED  {outcome.check}: {outcome.problem}"), flush=True)
        else:
            print(f"  ok      {outcome.check}", flush=True)
    say(f"failed checks: {failures}" if failures else "the pack passes every check")
    return 1 if failures else 0
