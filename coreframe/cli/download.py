import argparse
import shlex
from pathlib import Path

from coreframe.adapters.base import LibraryAnalyser
from coreframe.cli.options import say
from coreframe.errors import unknown
from coreframe.preprocessing import analysers_of
from coreframe.registry import find_pack
from coreframe.spec import import_object


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", required=True, help="see `coreframe packs`")
    parser.add_argument(
        "--analyser", metavar="NAME", default="stanza", help="whose models (default: stanza)"
    )
    parser.add_argument(
        "--models",
        metavar="DIR",
        type=Path,
        help="where to put them (default: the library's folder)",
    )


def run(args: argparse.Namespace) -> int:
    analysers = analysers_of(find_pack(args.lang))
    if args.analyser not in analysers:
        raise unknown("analyser", args.analyser, analysers)
    kind = import_object(analysers[args.analyser])
    if not issubclass(kind, LibraryAnalyser):
        say(f"the analyser '{args.analyser}' comes with its pack; there is nothing to download")
        return 0
    analyser = kind(args.lang, args.models)
    analyser.download()
    folder = ["--models", str(args.models)] if args.models else []
    command = ["coreframe", "run", "--lang", args.lang, "--analyser", args.analyser, *folder]
    say(f"the models are in {analyser.folder}; use them with: {shlex.join(command)} INPUT")
    return 0
