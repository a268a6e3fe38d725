"""Print Table 2 of Glavaš and Šnajder (2015) for a corpus: train on one part, score on another."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import coreframe
from coreframe import CoreframeError, Document, Layer, Pipeline, Trainable
from coreframe.evaluation import Evaluation, Scoring, evaluate, respond

PIPELINES = {
    "OVERLAP": "overlap",
    "GENDNUM": "gendnum",
    "MP-MORPH": "mp-morph",
    "MP": "mp",
    "MP+ILP": "paper",
}
PUBLISHED = {
    "OVERLAP": (54.1, 61.4),
    "GENDNUM": (45.4, 54.3),
    "MP-MORPH": (72.1, 74.6),
    "MP": (74.2, 75.4),
    "MP+ILP": (74.4, 77.6),
}
SCORING = Scoring(key_singletons=False, zeros="drop")
_MORPHOLOGY = {Layer.LEMMAS, Layer.UPOS}


def table(training: Sequence[Document], keys: Sequence[Document], seed: int = 0) -> str:
    """Return the table as Markdown. The mentions are given, and each is scored, linked or not."""
    lines = [
        "| Model | MUC P | MUC R | MUC F1 | B³ P | B³ R | B³ F1 | Paper's MUC F1 | Paper's B³ F1 |",
        "|---" + "|--:" * 8 + "|",
    ]
    for name, evaluation in _rows(training, keys, seed):
        scores = (evaluation["muc"], evaluation["bcub"])
        cells = [100 * value for s in scores for value in (s.precision, s.recall, s.f1)]
        lines.append(f"| {name} | {' | '.join(f'{v:.1f}' for v in (*cells, *PUBLISHED[name]))} |")
    return "\n".join(lines)


def _rows(
    training: Sequence[Document], keys: Sequence[Document], seed: int
) -> Iterator[tuple[str, Evaluation]]:
    # A tagged corpus needs no analyser, so it may be in another language.
    tagged = all(document.layers >= _MORPHOLOGY for document in (*training, *keys))
    if not tagged:
        coreframe.load("hr", "overlap").analyse([*training, *keys])
    with TemporaryDirectory() as folder:
        models: dict[str, Path] = {}
        for name, file in PIPELINES.items():
            spec = coreframe.load("hr", file).spec
            _, describer, resolver = spec.steps
            pipeline = Pipeline(replace(spec, analyser="none", steps=(describer, resolver)))
            if isinstance(pipeline.annotators[-1], Trainable):
                features = str(resolver.options["features"])  # MP and MP+ILP share their SVM.
                if features not in models:
                    trained = coreframe.train(pipeline, training, Path(folder, file), seed)
                    models[features] = next(trained.parent.glob("*.npz"))
                resolver = replace(
                    resolver, options={**resolver.options, "model": models[features]}
                )
                pipeline = Pipeline(replace(pipeline.spec, steps=(describer, resolver)))
            yield name, evaluate(keys, respond(pipeline, keys, "mentions", SCORING), SCORING)


def main() -> None:
    parser = argparse.ArgumentParser("python -m coreframe_hr.table", description=__doc__)
    parser.add_argument("train", type=Path, help="documents with chains, to train on")
    parser.add_argument("test", type=Path, help="documents with chains, to score on")
    parser.add_argument("--seed", type=int, default=0, help="of every random choice (default: 0)")
    args = parser.parse_args()
    try:
        training, keys = (list(coreframe.read(path)) for path in (args.train, args.test))
        print(table(training, keys, args.seed))
    except CoreframeError as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
