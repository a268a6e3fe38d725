import argparse
import shlex
from pathlib import Path

from coreframe.authoring.scaffold import EXAMPLE, package_name, write_pack
from coreframe.cli.options import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", help="the language's code, such as es")
    parser.add_argument("folder", metavar="DIR", type=Path, help="the root of the new project")
    parser.add_argument("--name", help="the language's name, for `coreframe packs`")


def run(args: argparse.Namespace) -> int:
    write_pack(args.code, args.folder, args.name)
    folder = args.folder.absolute()
    example = folder / package_name(args.code) / EXAMPLE.name
    say(f"wrote the pack into {args.folder}; its README says what to edit. Next:")
    say(f"  python -m pip install -e {shlex.quote(str(folder))}")
    say(f"  coreframe run --lang {args.code} {shlex.quote(str(example))}")
    say(f"  coreframe check-pack {args.code}")
    return 0
