import argparse
import shlex
from pathlib import Path

from coreframe.batch.work import collect_garbage_rarely
from coreframe.cli.options import (
    add_pipeline_options,
    add_read_options,
    load_pipeline,
    read_options,
    say,
)
from coreframe.errors import UsageError
from coreframe.storage import read_all
from coreframe.training import train


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", metavar="CORPUS", nargs="+", type=Path, help="documents with chains"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=Path,
        required=True,
        help="for the models and pipeline.toml",
    )
    parser.add_argument("--seed", type=int, default=0, help="of every random choice (default: 0)")
    parser.add_argument(
        "--force", action="store_true", help="write into a folder that is not empty"
    )
    add_pipeline_options(parser)
    add_read_options(parser)


def run(args: argparse.Namespace) -> int:
    folder: Path = args.output
    if folder.is_file():
        raise UsageError(f"{folder} is a file; give a folder with -o")
    if not args.force and any(folder.glob("[!.]*")):
        raise UsageError(f"{folder} is not empty; choose another -o, or use --force")
    pipeline = load_pipeline(args)
    collect_garbage_rarely()
    keys = list(read_all(args.corpus, read_options(args, pipeline.pack)))
    mentions = sum(len(chain) for key in keys for chain in key.chains)
    say(f"read {len(keys):,} documents with {mentions:,} mentions")
    train(pipeline, keys, folder, args.seed)
    trained = shlex.quote(str(folder.absolute()))
    say(f"use it with: coreframe run --lang {args.lang} --pipeline {trained} INPUT")
    return 0
