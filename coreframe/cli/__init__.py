"""The `coreframe` command. A subcommand's module is imported only when it is called."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from coreframe.cli.options import say
from coreframe.errors import CoreframeError, UsageError

COMMANDS = {
    "run": "resolve coreference in texts or annotated files",
    "convert": "write documents in another format",
    "evaluate": "score a response or a pipeline against a key",
    "train": "fit a pipeline to a labelled corpus",
    "validate": "check that INCEpTION will import a file",
    "serve": "act as an external recommender for INCEpTION",
    "inception": "pull documents from an INCEpTION server, or push them",
    "packs": "list the installed language packs",
    "new-pack": "write a new language pack",
    "check-pack": "check that a language pack keeps the contract",
    "lexicon": "compile one of a pack's lexicons",
    "download": "fetch the models of Stanza or CLASSLA",
}


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"coreframe {version('coreframe-uima')}")
        parser.exit()


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="coreframe",
        description="Coreference resolution over UIMA documents.",
        epilog="Example: coreframe run --lang CODE news.txt -o out/",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:
            module = import_module(f"{__name__}.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    logger = logging.getLogger("coreframe")
    logger.handlers, logger.propagate = [_ToStandardError()], False
    logger.setLevel(logging.INFO)
    try:
        args = _parser(arguments).parse_args(arguments or ["--help"])
        return int(args.run(args))
    except CoreframeError as error:
        say(f"error: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        say("interrupted")
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes standard output once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"error: {place}{error.strerror or error}; check the path and its permissions")
        return 1
