"""Build the lemma vectors of `default`: python langpacks/eu/build/word_vectors.py DATA

Needs `torch` and `transformers`, and downloads the encoder. Users need neither. A vector joins
the encoder's mean state for a lemma with the counts of the words around it. `eu/coref/` and the
written articles are no source, so that training meets unknown words too.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from coreframe_eu.vectors import SHIPPED, vector_key
from more_itertools import chunked
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from transformers import AutoModel, AutoTokenizer

import coreframe
from coreframe import Token
from coreframe.analysis.training import read_rows, read_treebank
from coreframe.learning import Floats, WordVectors, unit_rows

ENCODER, LAYERS, BATCH = "FacebookAI/xlm-roberta-base", 6, 48
DIMENSIONS = 64
CONTENT = ("NOUN", "PROPN", "ADJ", "VERB", "NUM")
WINDOW = 4

Words = Sequence[tuple[str, str]]
"""A sentence as forms and keys. A function word has no key."""


def paragraphs(eu: Path) -> list[str]:
    lines = gzip.decompress((eu / "text/news.txt.gz").read_bytes()).decode().split("\n")
    for path in sorted(eu.glob("text/wiki_*.txt")):
        lines += path.read_text("utf-8").split("\n")
    for row in (eu / "ner/train.jsonl").read_text("utf-8").splitlines():
        lines.append(" ".join(json.loads(row)["tokens"]))
    for example in read_treebank(eu / "treebank/train.ud1.conllu"):
        lines.append(" ".join(word.form for word in example.words))
    return [line for line in dict.fromkeys(lines) if line.strip()]


def analysed(lines: Sequence[str]) -> Iterator[Sequence[Token]]:
    pipeline = coreframe.load("eu", "paper")
    for part in chunked(lines, 200):
        documents = list(map(coreframe.Document, part))
        pipeline.analyse(documents)
        yield from (sentence.tokens for document in documents for sentence in document.sentences)


def key(token: Token) -> str:
    return vector_key(token.lower_lemma) if token.upos in CONTENT else ""


def contexts(tokens: Sequence[Token], place: int) -> Iterator[str]:
    token = tokens[place]
    near = tokens[max(0, place - WINDOW) : place + WINDOW + 1]
    yield from (f"near {key(other)}" for other in near if other is not token and key(other))
    yield from (f"over {child.lower_lemma} {child.deprel}" for child in token.children)
    yield (case := f"case {token.feats.get('Case', '')}")
    if token.head:
        yield f"under {token.head.lower_lemma} {token.deprel} {case}"


def samples(sentences: Sequence[Words], rows: Mapping[str, int]) -> list[Words]:
    """Choose sentences that show each lemma a few times, those that show most first."""
    shown: Counter[str] = Counter()
    chosen, left = [], [words for words in sentences if 4 < len(words) < 50]
    for share, enough in ((0.15, 10), (0.04, 3)):
        left, weighed = [], left
        for words in weighed:
            lemmas = [lemma for _, lemma in words if lemma in rows]
            if sum(shown[lemma] < enough for lemma in lemmas) > share * len(words):
                chosen.append(words)
                shown.update(lemmas)
            else:
                left.append(words)
    return chosen + [[(word, word), ("bat", "")] for word in rows if word not in shown]


def encoded(sentences: Sequence[Words], rows: Mapping[str, int]) -> Floats:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER, num_hidden_layers=LAYERS, add_pooling_layer=False)
    sums = np.zeros((len(rows), model.config.hidden_size), np.float32)
    for batch in chunked(sorted(sentences, key=lambda s: sum(len(f) + 2 for f, _ in s)), BATCH):
        forms = [[form for form, _ in words] for words in batch]
        pieces = tokenizer(forms, is_split_into_words=True, padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = model(**pieces).last_hidden_state.numpy()
        for number, words in enumerate(batch):
            owners = np.array(pieces.word_ids(number), float)
            for place, (_, lemma) in enumerate(words):
                if lemma in rows and place in owners:
                    sums[rows[lemma]] += states[number, owners == place].mean(0)
    return unit_rows(sums)


def standardised(vectors: Floats) -> Floats:
    scaled: Floats = (vectors - vectors.mean(0)) / vectors.std(0)
    return scaled


def associations(counts: Sequence[Counter[str]]) -> Floats:
    """Return each lemma's positive pointwise mutual information with the commoner contexts."""
    table = DictVectorizer().fit_transform(counts)
    table = table[:, table.sum(0).A1 >= 4].tocoo()
    lemmas, smoothed = table.sum(1).A1, table.sum(0).A1 ** 0.75
    ratios = table.data * smoothed.sum() / lemmas[table.row] / smoothed[table.col]
    table.data = np.maximum(np.log(ratios), 0)
    weights: Floats = normalize(table.tocsr())
    return weights


def reduced(table: Floats, dimensions: int, power: float, skip: int = 0) -> Floats:
    """A `power` below 1 keeps the few strongest axes from deciding every cosine."""
    axes, spread, _ = randomized_svd(table, skip + dimensions, random_state=0)
    return unit_rows((axes * spread**power)[:, skip:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/development.md")
    eu = parser.parse_args().data / "eu"
    sentences: list[Words] = []
    around: dict[str, Counter[str]] = {}
    for tokens in analysed(paragraphs(eu)):
        sentences.append([(token.form, key(token)) for token in tokens])
        for place, token in enumerate(tokens):
            around.setdefault(key(token), Counter()).update(contexts(tokens, place))
    counts = Counter(lemma for words in sentences for _, lemma in words if lemma)
    wordnet = read_rows(eu / "wordnet/wn-data-eus.tab")
    nouns = {r[2] for r in wordnet if r[0].endswith("n") and r[2].isalpha() and r[2].islower()}
    lemmas = nouns | {lemma for lemma, count in counts.items() if count > 1}
    rows = {w: row for row, w in enumerate(sorted(lemmas, key=lambda w: (-counts[w], w)))}

    states = encoded(samples(sentences, rows), rows)
    # Words that were encoded out of context differ from the others in that alone.
    for group in (seen := np.array([counts[word] > 0 for word in rows]), ~seen):
        states[group] = standardised(states[group])
    company = reduced(associations([around.get(w, Counter()) for w in rows]), 64, 0.5, skip=1)
    trust = 0.8 * np.sqrt([min(1, counts[word] / 30) for word in rows])
    joined = np.hstack([reduced(unit_rows(states), 96, 0.3), company * trust[:, None]])
    # The axes are those of the words in use, not of the dictionary's many rare ones.
    _, _, axes = randomized_svd(joined[trust > 0.3], DIMENSIONS, random_state=0)
    WordVectors.save(SHIPPED, list(rows), joined @ axes.T)


if __name__ == "__main__":
    main()
