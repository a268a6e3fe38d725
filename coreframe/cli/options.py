"""Options that several commands share."""

import argparse
import sys
from pathlib import Path

from coreframe.errors import UsageError
from coreframe.formats import READABLE
from coreframe.formats.base import ReadOptions
from coreframe.formats.terminal import printable
from coreframe.pack import LanguagePack
from coreframe.pipeline import Pipeline, load


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def positive(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError(f"'{value}' is not a whole number above 0")
    return int(value)


def probability(value: str) -> float:
    if not 0 <= float(value) <= 1:
        raise argparse.ArgumentTypeError(f"{value} is not between 0 and 1")
    return float(value)


def encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(
            f"unknown encoding '{name}'; try utf-8 or cp1250"
        ) from None
    return name


def add_pipeline_options(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    group = parser.add_argument_group("pipeline")
    group.add_argument(
        "--lang", metavar="CODE", required=required, help="the language; see `coreframe packs`"
    )
    group.add_argument(
        "--pipeline",
        metavar="NAME|FILE",
        default="default",
        help="one of the pack's pipelines, a pipeline file, or a folder that `train` wrote",
    )
    group.add_argument("--analyser", metavar="NAME", help="in place of the pipeline's analyser")
    group.add_argument("--models", metavar="DIR", type=Path, help="that analyser's model folder")


def load_pipeline(args: argparse.Namespace) -> Pipeline:
    return load(args.lang, args.pipeline, analyser=args.analyser, models=args.models)


def add_read_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument(
        "--from",
        dest="input_format",
        metavar="FORMAT",
        choices=READABLE,
        help=f"the input's format, if its name does not tell: {', '.join(READABLE)}",
    )
    group.add_argument(
        "--encoding",
        type=encoding,
        help="of text files with no BOM (default: UTF-8, or else the language's code page)",
    )
    group.add_argument(
        "--typesystem",
        metavar="FILE",
        type=Path,
        help="in place of the TypeSystem.xml beside the input",
    )
    group.add_argument(
        "--layer",
        help="a custom chain layer, SPANLAYER:FEATURE for entity ids, or SPANLAYER+RELATIONLAYER",
    )
    group.add_argument("--annotator", metavar="NAME", help="whose work to take from a project zip")


def read_options(args: argparse.Namespace, pack: LanguagePack | None = None) -> ReadOptions:
    if args.typesystem and not args.typesystem.is_file():
        raise UsageError(f"{args.typesystem} is not a file; give the exported TypeSystem.xml")
    return ReadOptions(
        format=args.input_format,
        encoding=args.encoding,
        code_page=pack.encoding if pack else None,
        typesystem=args.typesystem,
        layer=args.layer,
        annotator=args.annotator,
    )
