"""What `run` and `convert` share: many inputs, and where their results go."""

import argparse
import os
from pathlib import Path

from coreframe.batch.inputs import find_inputs
from coreframe.batch.outputs import Claims, Destination
from coreframe.batch.plan import Plan
from coreframe.batch.runner import run_batch
from coreframe.batch.work import Job, collect_garbage_rarely
from coreframe.cli.options import add_read_options, positive, say
from coreframe.formats import WRITABLE


def add_batch_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        metavar="INPUT",
        nargs="+",
        type=Path,
        help="a file, a folder, a zip, or - for standard input",
    )
    add_read_options(parser)
    writing = parser.add_argument_group("writing")
    writing.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        help="a file, or a folder ending in / for a file for each input",
    )
    writing.add_argument(
        "--to", metavar="FORMAT", choices=WRITABLE, help=f"one of: {', '.join(WRITABLE)}"
    )
    writing.add_argument(
        "--to-layer", metavar="LAYER", help="write the chains to another layer than --layer"
    )
    again = writing.add_mutually_exclusive_group()
    again.add_argument("--force", action="store_true", help="replace existing outputs")
    again.add_argument("--resume", action="store_true", help="skip inputs whose output exists")
    workers = parser.add_argument_group("workers").add_mutually_exclusive_group()
    workers.add_argument(
        "-j",
        "--jobs",
        metavar="N",
        type=positive,
        help="processes (default: every core, for a large batch)",
    )
    workers.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def process(
    args: argparse.Namespace, job: Job, destination: Destination, *, multithreaded: bool = False
) -> int:
    inputs, passed_over = find_inputs(args.inputs, job.options, destination.path)
    if passed_over:
        say(f"passed over {len(passed_over)} files in other formats, such as {passed_over[0]}")
    plan = Plan(
        inputs, destination, job.options, Claims(inputs, force=args.force, resume=args.resume)
    )
    collect_garbage_rarely()
    if not multithreaded:
        # Our arrays are small, and threads of several workers would fight for the cores.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    jobs = args.jobs or (1 if multithreaded else None)
    return 1 if run_batch(job, plan, destination, jobs, args.scheduler) else 0
