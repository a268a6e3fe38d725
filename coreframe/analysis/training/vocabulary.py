"""Chooses the words, features and subword pieces that a model knows."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from coreframe.analysis.training.corpus import Corpus, Example
from coreframe.analysis.words import Lexicon, model_form

PRETRAINED = "FacebookAI/xlm-roberta-base"
_PIECES = 28_000
_FEATURES = 36_000


def build_lexicon(corpus: Corpus) -> tuple[Lexicon, torch.Tensor]:
    """Return the lexicon, and the pretrained vector of each of its pieces."""
    stems: defaultdict[str, str] = defaultdict(str)
    for kind, members in sorted(corpus.stems.items()):
        for stem in sorted(members):
            stems[stem] += kind
    counts = Counter(form for line in corpus.text for form in line)
    counts.update(form for example in corpus.train for form in example.forms)
    pieces, vectors = _pretrained_pieces(counts)
    return Lexicon(dict(stems), _spellings(corpus.text), pieces), vectors


def _spellings(text: Iterable[Sequence[str]]) -> dict[str, str]:
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in text:
        for before, form in pairwise(line):
            if form[0].isalpha() and (before[0].isalnum() or before == ","):
                seen[form.lower()][form] += 1
    return {
        lower: forms.most_common(1)[0][0]
        for lower, forms in sorted(seen.items())
        if forms.total() > 1
    }


def _pretrained_pieces(counts: Counter[str]) -> tuple[dict[str, float], torch.Tensor]:
    path = hf_hub_download(PRETRAINED, "tokenizer.json")
    vocabulary = json.loads(Path(path).read_text(encoding="utf-8"))["model"]["vocab"]
    splits = Tokenizer.from_file(path).encode_batch(list(counts), add_special_tokens=False)
    uses: Counter[int] = Counter()
    for split, count in zip(splits, counts.values(), strict=True):
        for number in split.ids:
            uses[number] += count
    for number, (piece, _) in enumerate(vocabulary):
        # Names that our text lacks turn up in users' text.
        if piece.startswith("▁") and piece[1:].istitle() and piece[1:].isascii():
            uses[number] += 1
    kept = sorted(number for number, _ in uses.most_common(_PIECES))
    with safe_open(hf_hub_download(PRETRAINED, "model.safetensors"), "pt") as weights:
        vectors = weights.get_tensor("roberta.embeddings.word_embeddings.weight")[kept]
    vectors = torch.nn.functional.normalize(vectors - vectors.mean(0)) * vectors.shape[1] ** 0.5
    return {vocabulary[number][0]: round(vocabulary[number][1], 2) for number in kept}, vectors


def choose_features(lexicon: Lexicon, examples: Iterable[Example]) -> list[str]:
    """Return the commonest features. Those seen once are left out, to stand for unseen ones."""
    counts: Counter[str] = Counter()
    forms = Counter(model_form(form) for example in examples for form in example.forms)
    for form, count in forms.items():
        features = {*lexicon.describe(form, False), *lexicon.describe(form, True)}
        counts.update(dict.fromkeys(sorted(features), count))
    return sorted(name for name, count in counts.most_common(_FEATURES) if name and count > 1)
