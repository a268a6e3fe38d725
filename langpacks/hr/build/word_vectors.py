"""Build the lemma vectors of `default`: python langpacks/hr/build/word_vectors.py DATA

Needs `torch` and `transformers`, and downloads the encoder. Users need neither.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from coreframe_hr.vectors import SHIPPED
from transformers import AutoModel, AutoTokenizer

from coreframe.learning import Floats, WordVectors, unit_rows

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 64
BATCH = 256


def vocabulary(data: Path) -> list[str]:
    """Nouns from outside the coreference corpus, so that training meets unknown words too."""
    treebank = (data / "hr/treebank/hr500k.morphology.conllu").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in treebank if line[:1].isdigit()]
    lemmas = Counter(row[2] for row in rows if row[3] in ("NOUN", "PROPN"))
    wordnet = (data / "hr/lexicons/wn-data-hrv.tab").read_text("utf-8").splitlines()
    lemmas.update(line.split("\t")[2] for line in wordnet if "-n\thrv:lemma\t" in line)
    spelling = {word.lower(): word for word, _ in reversed(lemmas.most_common()) if word.isalpha()}
    return sorted(spelling.values())


def encode(words: list[str]) -> Floats:
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    order = np.argsort([len(pieces) for pieces in tokenizer(words)["input_ids"]], kind="stable")
    vectors = np.zeros((len(words), model.config.hidden_size))
    for batch in np.array_split(order, len(words) // BATCH + 1):
        pieces = tokenizer([words[n] for n in batch], padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = model(**pieces).last_hidden_state
        vectors[batch] = (states * pieces["attention_mask"][..., None]).sum(1).numpy()
    return vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/development.md")
    words = vocabulary(parser.parse_args().data)
    vectors = unit_rows(encode(words))
    vectors -= vectors.mean(0)
    _, spread, axes = np.linalg.svd(vectors, full_matrices=False)
    # Half whitened, or the few strongest axes would decide every cosine.
    reduced = vectors @ axes[:DIMENSIONS].T / np.sqrt(spread[:DIMENSIONS])
    WordVectors.save(SHIPPED, [word.lower() for word in words], reduced)


if __name__ == "__main__":
    main()
