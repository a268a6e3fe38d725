"""How fast Stanza tags, lemmatises and parses: the yardstick for coreframe's speed.

    python benchmarks/stanza_baseline.py TREEBANK.conllu SENTENCES.conllu --models FOLDER

The models have Stanza's default architecture without character language models and pretrained
vectors, which would only slow it down. The tagger and the parser train for a few steps, as their
time hardly depends on their weights. The lemmatiser is slow on words that it has not seen, so give
a large treebank of the sentences' language. Needs only the `stanza` package.
"""

import argparse
import json
import logging
import shlex
import time
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path

TRAINERS = {"pos": "tagger", "lemma": "lemmatizer", "depparse": "parser"}
PACKAGE = "local"
_SCHEDULE = {
    "pos": "--max_steps 5 --eval_interval 5 --batch_size 8",
    "lemma": "--num_epoch 1",
    "depparse": "--max_steps 5 --eval_interval 5 --batch_size 200",
}


def train(processor: str, module: str, folder: Path, language: str, options: str) -> None:
    """Run one of Stanza's training programs, and save the model where a pipeline finds it."""
    target = folder / language / processor
    target.mkdir(parents=True, exist_ok=True)
    arguments = ["--save_dir", str(target), "--save_name", f"{PACKAGE}.pt"]
    arguments += ["--shorthand", f"{language}_{PACKAGE}", "--seed", "1", "--cpu"]
    program = import_module(f"stanza.models.{module}")
    logging.getLogger("stanza").setLevel(logging.ERROR)
    with redirect_stdout(StringIO()):
        program.main([*arguments, *shlex.split(options)])


def list_models(folder: Path, language: str) -> None:
    """Write the resources.json that an official download would have brought."""
    processors = sorted(path.name for path in (folder / language).iterdir())
    entry: dict[str, object] = {name: {PACKAGE: {}} for name in processors}
    entry["packages"] = {"default": dict.fromkeys(processors, PACKAGE)}
    (folder / "resources.json").write_text(json.dumps({language: entry}), encoding="utf-8")


def build_models(
    treebank: Path, folder: Path, language: str, options: Mapping[str, str] = _SCHEDULE
) -> None:
    """Train the three models. `options` has each one's arguments."""
    blocks = treebank.read_text(encoding="utf-8").strip().split("\n\n")
    folder.mkdir(parents=True, exist_ok=True)
    sample = folder / "sample.conllu"
    sample.write_text("\n\n".join(blocks[:20]) + "\n\n", encoding="utf-8")
    for processor, module in TRAINERS.items():
        files = shlex.join(["--train_file", str(treebank), "--eval_file", str(sample)])
        vectors = "" if processor == "lemma" else f"--no_pretrain --lang {language}"
        train(
            processor,
            module,
            folder,
            language,
            f"{files} {vectors} {options[processor]}",
        )
    list_models(folder, language)


def tokens_per_second(
    treebank: Path, sentences: Sequence[Sequence[str]], folder: Path, language: str = "hr"
) -> float:
    """Return the tokens analysed in a second on all cores. Models in `folder` are reused."""
    import stanza

    if not (folder / "resources.json").exists():
        build_models(treebank, folder, language)
    pipeline = stanza.Pipeline(
        language,
        dir=str(folder),
        processors="tokenize,pos,lemma,depparse",
        tokenize_pretokenized=True,
        download_method=None,
        use_gpu=False,
        logging_level="ERROR",
    )
    words = [list(sentence) for sentence in sentences]
    pipeline(words[:1])
    start = time.perf_counter()
    pipeline(words)
    return sum(map(len, words)) / (time.perf_counter() - start)


def main() -> None:
    from stanza.utils.conll import CoNLL

    parser = argparse.ArgumentParser(description="Print Stanza's tokens per second.")
    parser.add_argument("treebank", type=Path, help="CoNLL-U with trees, to train on")
    parser.add_argument("sentences", type=Path, help="CoNLL-U whose words are to be analysed")
    parser.add_argument("--models", type=Path, required=True, help="where the models are kept")
    parser.add_argument("--lang", default="hr")
    args = parser.parse_args()
    document = CoNLL.conll2doc(str(args.sentences))
    sentences = [[word.text for word in sentence.words] for sentence in document.sentences]
    print(round(tokens_per_second(args.treebank, sentences, args.models, args.lang)))


if __name__ == "__main__":
    main()
