import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from coreframe import formats
from coreframe.batch.inputs import find_inputs, sources_of
from coreframe.batch.outputs import Claims
from coreframe.batch.work import label
from coreframe.cli.options import add_read_options, read_options, say
from coreframe.errors import InputError, UsageError
from coreframe.formats.base import Source
from coreframe.inception.remote import Project
from coreframe.inception.transfer import Pull, Push

_CREDENTIALS = "Set INCEPTION_HOST, INCEPTION_USERNAME and INCEPTION_PASSWORD in the environment."

Step = tuple[str, Callable[[], str]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _CREDENTIALS
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    pull = actions.add_parser("pull", help="download documents as XMI", epilog=_CREDENTIALS)
    push = actions.add_parser("push", help="upload documents", epilog=_CREDENTIALS)
    for action, steps in ((pull, _pulls), (push, _pushes)):
        action.add_argument("project", metavar="PROJECT", help="its name or number")
        action.set_defaults(steps=steps)
    pull.add_argument("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder")
    pull.add_argument(
        "--annotator",
        metavar="NAME",
        help="whose work to take (default: the curation, or else the only annotator's)",
    )
    existing = pull.add_mutually_exclusive_group()
    existing.add_argument("--force", action="store_true", help="replace existing files")
    existing.add_argument("--resume", action="store_true", help="skip existing files")
    push.add_argument("inputs", metavar="INPUT", nargs="+", type=Path, help="a file, folder or zip")
    push.add_argument(
        "--replace",
        metavar="USER",
        help="overwrite this user's annotations (or `curation`) on documents that the project has",
    )
    push.add_argument(
        "--backup",
        metavar="DIR",
        type=Path,
        default=Path("inception-backup"),
        help="where --replace first saves the old versions (default: inception-backup)",
    )
    add_read_options(push)


def run(args: argparse.Namespace) -> int:
    steps: Iterable[Step] = args.steps(args)
    failed = False
    for name, step in steps:
        try:
            say(f"{name}: {step()}")
        except (InputError, OSError) as error:
            say(f"error: {formats.located(name, error)}")
            failed = True
    return int(failed)


def _pulls(args: argparse.Namespace) -> Iterator[Step]:
    project = Project(args.project)
    documents = project.documents()
    if not documents:
        raise UsageError(f"the project {args.project} has no documents")
    claims = Claims([], force=args.force, resume=args.resume)
    pull = Pull(project, args.output, args.annotator, claims)
    for document in documents:
        yield document.name, partial(pull, document)


def _pushes(args: argparse.Namespace) -> Iterator[Step]:
    options = read_options(args)
    inputs, _ = find_inputs(args.inputs, options, args.backup)
    push = Push(Project(args.project), args.replace, args.backup)

    def send(source: Source) -> str:
        return push(formats.parse(source, options), source.id)

    for input in inputs:
        try:
            for _stem, source, _position in sources_of(input, options):
                yield label(source), partial(send, source)
        except InputError as error:
            raise InputError(formats.located(input.name, error)) from error
