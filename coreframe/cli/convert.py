import argparse

from coreframe.batch.outputs import Destination
from coreframe.batch.work import Job
from coreframe.cli.batch import add_batch_options, process
from coreframe.cli.options import read_options
from coreframe.registry import find_pack


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", help="read text in this language's code page too")
    add_batch_options(parser)


def run(args: argparse.Namespace) -> int:
    destination = Destination.choose(args.output, args.to)
    options = read_options(args, find_pack(args.lang) if args.lang else None)
    job = Job(None, options, destination.format, target_layer=args.to_layer)
    return process(args, job, destination)
