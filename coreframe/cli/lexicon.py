import argparse
import inspect
from pathlib import Path

from coreframe.cli.options import say
from coreframe.errors import UsageError, unknown
from coreframe.registry import find_pack
from coreframe.spec import import_object


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", required=True, help="the language")
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="the lexicon; leave it out for a list"
    )
    parser.add_argument("sources", metavar="SOURCE", nargs="*", type=Path, help="what to compile")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="the lexicon to write")
    parser.add_argument("--force", action="store_true", help="replace an existing file")


def run(args: argparse.Namespace) -> int:
    builders = find_pack(args.lang).lexicons
    if args.name is None:
        for name, builder in builders.items():
            summary = (inspect.getdoc(import_object(builder)) or "").partition("\n")[0]
            print(f"{name}: {summary}")
        return 0
    if args.name not in builders:
        raise unknown("lexicon", args.name, builders)
    if not args.sources or args.output is None:
        raise UsageError(f"give sources and an output: {args.name} SOURCE... -o FILE")
    for source in args.sources:
        if not source.exists():
            raise UsageError(f"{source} does not exist; give the lexicon's source files")
        if args.output.exists() and source.samefile(args.output):
            raise UsageError(f"{source} is an input and is never replaced; choose another -o")
    if args.output.exists() and not args.force:
        raise UsageError(f"{args.output} exists; use --force to replace it")
    import_object(builders[args.name])(args.sources, args.output)
    say(f"wrote {args.output}")
    return 0
