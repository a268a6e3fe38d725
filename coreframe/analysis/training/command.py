"""The command line of a pack's training script."""

import argparse
import logging
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from coreframe.analysis.annotator import BundledAnalyser
from coreframe.analysis.lemmas import LEMMAS_FILE
from coreframe.analysis.storage import write_tables
from coreframe.analysis.training.corpus import Corpus, without
from coreframe.analysis.training.lemmas import learn_lemmas
from coreframe.analysis.training.scoring import score_analysis
from coreframe.analysis.training.sources import read_treebank
from coreframe.document import Document
from coreframe.layers import ANALYSIS, SEGMENTATION
from coreframe.storage import read, write

_REPORT_EVERY = 5
_log = logging.getLogger(__name__)


def _parser(output: Path, epochs: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Train the bundled analyser.")
    add = parser.add_argument
    add("data", type=Path, help="the folder of the corpora")
    add("-o", "--output", type=Path, help=f"the folder to write (default: {output})")
    add("--epochs", type=int, default=epochs)
    add("--seed", type=int, default=0)
    add("--checkpoint", type=Path, help="keep the full-precision weights in this file")
    add("--start-from", type=Path, metavar="CHECKPOINT", help="go on from these weights")
    add(
        "--hold-out",
        type=Path,
        nargs=2,
        metavar=("CORPUS", "ANALYSED"),
        help="train without the sentences of CORPUS, then write it with analyses to ANALYSED",
    )
    return parser


def main(
    load_corpus: Callable[[Path], Corpus],
    analyser: type[BundledAnalyser],
    *,
    epochs: int,
    dropout: float,
    argv: Sequence[str] | None = None,
) -> None:
    """Train the model of `analyser`. The scores on dev are only reported; they choose nothing."""
    args = _parser(analyser.model, epochs).parse_args(argv)
    from coreframe.analysis.training.trainer import Trainer

    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    logging.getLogger(__package__).setLevel(logging.INFO)
    corpus = load_corpus(args.data)
    examples = corpus.train
    if args.hold_out:
        examples = without(examples, read_treebank(args.hold_out[0]))
    trainer = Trainer(corpus, dropout, args.seed)
    if args.start_from:
        trainer.load_checkpoint(args.start_from)
    lemmas = learn_lemmas(examples, corpus.lemmas, trainer.lexicon.spellings)

    def save(folder: Path) -> BundledAnalyser:
        trainer.export(folder)
        write_tables(folder / LEMMAS_FILE, vars(lemmas))
        trained = analyser(folder)
        scores = score_analysis(trained, corpus.dev)
        _log.info("dev: %s", ", ".join(f"{name} {value:.2f}" for name, value in scores.items()))
        return trained

    with TemporaryDirectory() as scratch:
        for epoch in trainer.fit(examples, args.epochs):
            if args.checkpoint:
                trainer.save_checkpoint(args.checkpoint)
            if epoch % _REPORT_EVERY == 0 and epoch < args.epochs:
                save(Path(scratch))
        # A model that lacks part of the data must not replace the shipped one unasked.
        trained = save(args.output or (Path(scratch) if args.hold_out else analyser.model))
        if args.hold_out:
            write(_analysed(trained, args.hold_out[0]), args.hold_out[1], force=True)


def _analysed(analyser: BundledAnalyser, corpus: Path) -> Iterator[Document]:
    for document in read(corpus):
        document.layers &= SEGMENTATION
        analyser.process(document)
        document.layers |= ANALYSIS
        document.added_layers |= ANALYSIS - SEGMENTATION
        yield document
