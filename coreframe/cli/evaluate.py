import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from coreframe.batch.inputs import find_inputs
from coreframe.batch.outputs import Claims
from coreframe.batch.work import collect_garbage_rarely
from coreframe.cli.options import (
    add_pipeline_options,
    add_read_options,
    load_pipeline,
    probability,
    read_options,
    say,
)
from coreframe.document import Document
from coreframe.errors import InputError, UsageError
from coreframe.evaluation import (
    Evaluation,
    LinkError,
    Scoring,
    ablation,
    confidence_intervals,
    evaluate,
    link_errors,
    link_table,
    paired_test,
    report,
    respond,
)
from coreframe.evaluation.running import Start
from coreframe.files import write_atomically
from coreframe.formats.terminal import printable
from coreframe.model import Mention
from coreframe.page.errors import errors_page
from coreframe.pipeline import Pipeline, load
from coreframe.storage import read_all

_NEED_LANG = ("raw", "existing", "ablation", "min_score", "analyser", "models")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", type=Path, help="the right chains: a file or folder")
    parser.add_argument(
        "response",
        metavar="RESPONSE",
        type=Path,
        nargs="?",
        help="the chains to score; with --lang, the pipeline makes them from the key's tokens",
    )
    _add_scoring_options(parser.add_argument_group("what counts"))
    _add_report_options(parser.add_argument_group("reports"))
    add_pipeline_options(parser, required=False)
    running = parser.add_argument_group("with --lang")
    start = running.add_mutually_exclusive_group()
    start.add_argument("--raw", action="store_true", help="start from the key's text alone")
    start.add_argument("--existing", choices=["mentions"], help="start from the key's mentions")
    running.add_argument(
        "--min-score", metavar="X", type=probability, default=0.0, help="drop weaker links"
    )
    running.add_argument("--ablation", action="store_true", help="score each added sieve or step")
    add_read_options(parser)


def _add_scoring_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--match",
        choices=["exact", "head"],
        default="exact",
        help="when two mentions are the same (default: exact)",
    )
    group.add_argument(
        "--drop-singletons",
        choices=["none", "key", "response", "both"],
        default="none",
        help="whose entities of one mention to leave out (default: none)",
    )
    group.add_argument(
        "--no-singletons",
        dest="drop_singletons",
        action="store_const",
        const="both",
        help="short for --drop-singletons both",
    )
    group.add_argument(
        "--zeros",
        choices=["include", "apart", "drop"],
        default="include",
        help="zero-width mentions, such as dropped subjects (default: include)",
    )


def _add_report_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--json", action="store_true", help="print JSON, with values from 0 to 1")
    group.add_argument("--intervals", action="store_true", help="bootstrap confidence intervals")
    group.add_argument(
        "--against",
        metavar="OTHER",
        help="paired test against another response, or with --lang another pipeline",
    )
    group.add_argument(
        "--thresholds", action="store_true", help="link precision and recall for each --min-score"
    )
    group.add_argument("--errors", action="store_true", help="count missed and wrong links")
    group.add_argument("--html", metavar="FILE", type=Path, help="show those links on a page")
    group.add_argument("--force", action="store_true", help="replace that page if it exists")


def run(args: argparse.Namespace) -> int:
    _check_call(args)
    collect_garbage_rarely()
    systems = _Systems(args)
    evaluation = systems.score(systems.pipeline or args.response)
    if args.zeros == "apart" and not any(c["zero_mentions"].wanted for c in evaluation.counts):
        say(f"warning: {args.key} has no zero-width mentions or empty nodes to score apart")
    intervals = confidence_intervals(evaluation) if args.intervals else None
    tables = [report.score_table(evaluation, intervals)]
    data = {"documents": len(systems.keys), "scoring": asdict(systems.scoring)}
    data |= _scores(evaluation) | ({"intervals": intervals} if intervals else {})
    if systems.other:
        differences = paired_test(evaluation, systems.score(systems.other))
        tables.append(report.difference_table(differences, args.against))
        data["against"] = {name: asdict(gap) for name, gap in differences.items()}
    if args.ablation:
        steps = systems.ablate()
        tables.append(report.ablation_table(steps))
        data["ablation"] = [{"step": name, **_scores(scores)} for name, scores in steps]
    if args.thresholds:
        thresholds = link_table(evaluation)
        tables.append(report.threshold_table(thresholds))
        data["thresholds"] = list(map(asdict, thresholds))
    if args.errors:
        errors = link_errors(evaluation)
        tables += report.error_tables(evaluation, errors)
        data["errors"] = list(map(_error, errors))
    if args.html:
        write_atomically(args.html, errors_page(evaluation))
        say(f"wrote {args.html}")
    print(json.dumps(data, indent=2) if args.json else printable("\n\n".join(map(str, tables))))
    return 0


def _check_call(args: argparse.Namespace) -> None:
    if bool(args.lang) == bool(args.response):
        raise UsageError(
            "give either a response or a language: `coreframe evaluate KEY RESPONSE`, "
            "or `coreframe evaluate --lang CODE KEY`"
        )
    stated = [name for name in _NEED_LANG if getattr(args, name)]
    stated += ["pipeline"] * (args.pipeline != "default")
    if stated and not args.lang:
        option = stated[0].replace("_", "-")
        raise UsageError(f"--{option} is for a pipeline's run; give --lang in place of RESPONSE")
    if args.html:
        paths = [args.key, args.response, args.against and not args.lang and Path(args.against)]
        inputs, _ = find_inputs([path for path in paths if path], read_options(args))
        if args.html.is_file() and not args.force:
            raise UsageError(f"{args.html} exists; use --force to replace it")
        Claims(inputs, force=True, resume=False).claim(args.html, "the page")


class _Systems:
    """The key, and the pipelines or response files that the call sets against it."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.pipeline = load_pipeline(args) if args.lang else None
        self.other: Pipeline | Path | None = None
        if args.against and args.lang:
            self.other = load(args.lang, args.against, analyser=args.analyser, models=args.models)
        elif args.against:
            self.other = Path(args.against)
        self.scoring = Scoring(
            match=args.match,
            key_singletons=args.drop_singletons not in ("key", "both"),
            response_singletons=args.drop_singletons not in ("response", "both"),
            zeros=args.zeros,
        )
        self._start: Start = "text" if args.raw else "mentions" if args.existing else "tokens"
        self._min_score = args.min_score
        self._options = read_options(args, self.pipeline.pack if self.pipeline else None)
        self.keys = list(read_all([args.key], self._options))
        if not _has_chains(self.keys):
            raise InputError(
                f"{args.key} has no coreference to score against; "
                "give a labelled key, and --layer if its chains are on a custom layer"
            )

    def score(self, system: Pipeline | Path) -> Evaluation:
        if not isinstance(system, Path):
            responses = respond(system, self.keys, self._start, self.scoring, self._min_score)
            return evaluate(self.keys, responses, self.scoring)
        responses = list(read_all([system], self._options))
        if not _has_chains(responses):
            say(f"warning: {system} has no coreference")
        try:
            return evaluate(self.keys, responses, self.scoring)
        except InputError as error:
            raise InputError(f"{system}: {error}") from error

    def ablate(self) -> list[tuple[str, Evaluation]]:
        assert self.pipeline
        return list(ablation(self.pipeline, self.keys, self._start, self.scoring, self._min_score))


def _has_chains(documents: Sequence[Document]) -> bool:
    return any(document.chains for document in documents)


def _scores(evaluation: Evaluation) -> dict[str, Any]:
    return {name: asdict(score) for name, score in evaluation.scores.items()}


def _error(error: LinkError) -> dict[str, Any]:
    def span(mention: Mention) -> dict[str, Any]:
        return {"begin": mention.begin, "end": mention.end, "text": mention.text}

    return vars(error) | {"anaphor": span(error.anaphor), "antecedent": span(error.antecedent)}
