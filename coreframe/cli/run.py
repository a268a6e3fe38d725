import argparse

from coreframe.batch.outputs import Destination
from coreframe.batch.work import Job, keep_pipeline
from coreframe.cli.batch import add_batch_options, process
from coreframe.cli.options import add_pipeline_options, load_pipeline, probability, read_options
from coreframe.existing import Existing
from coreframe.pipeline import LAYER_CHOICES


def configure(parser: argparse.ArgumentParser) -> None:
    add_pipeline_options(parser)
    resolving = parser.add_argument_group("resolving")
    resolving.add_argument(
        "--existing",
        choices=[mode.value for mode in Existing],
        default=Existing.KEEP.value,
        help="what to do with the input's chains: leave them alone (the default), add to them, "
        "link their mentions afresh, or start over",
    )
    resolving.add_argument(
        "--layers",
        choices=LAYER_CHOICES,
        help="what to write (default: coreference for a CAS input, all for any other)",
    )
    resolving.add_argument(
        "--min-score",
        metavar="P",
        type=probability,
        default=0.0,
        help="drop links that score below P, for fewer wrong merges",
    )
    add_batch_options(parser)


def run(args: argparse.Namespace) -> int:
    destination = Destination.choose(args.output, args.to)
    pipeline = load_pipeline(args)
    job = Job(
        pipeline.spec,
        read_options(args, pipeline.pack),
        destination.format,
        existing=args.existing,
        layers=args.layers,
        min_score=args.min_score,
        target_layer=args.to_layer,
    )
    keep_pipeline(job, pipeline)
    annotators = (*pipeline.preprocessor.annotators, *pipeline.annotators)
    return process(args, job, destination, multithreaded=any(a.multithreaded for a in annotators))
