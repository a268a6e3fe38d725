"""Train the bundled Croatian analyser."""

import re
from pathlib import Path

import harmonise
from coreframe_hr.analyser import Analyser

from coreframe import plain_form
from coreframe.analysis.training import (
    Corpus,
    Example,
    Word,
    main,
    name_words,
    read_rows,
    read_text,
    read_treebank,
    title_classes,
    without,
    wordnet_classes,
)

DEV_TREEBANK = "hr/treebank/dev.conllu"

_ENDING = re.compile(r"(?<=...)(?:[aeio]?ti|[aeio])$")


def _entities(path: Path) -> list[Example]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    sentences = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return [
        Example(
            [
                Word(plain_form(row[1]), entity=row[2].replace("OTH", "MISC"))
                for row in rows
                if row[0].isdigit()
            ]
        )
        for rows in sentences
    ]


def _sentences(hr: Path) -> list[Example]:
    trees, morphology, hr500k, serbian = (
        read_treebank(hr / f"treebank/{name}.conllu")
        for name in ("train.trees", "train.morphology", "hr500k.morphology", "serbian-train.trees")
    )
    croatian = {example.forms: example for example in morphology}
    for example in trees:
        for word, twin in zip(
            example.words, croatian.get(example.forms, example).words, strict=True
        ):
            word.xpos = word.xpos or twin.xpos
        croatian[example.forms] = example
    harmonise.common_rules([*croatian.values(), *hr500k, *serbian])
    harmonise.older_morphology(list(croatian.values()), hr500k + serbian)
    harmonise.older_trees(trees)
    harmonise.serbian(serbian)
    harmonise.hr500k(hr500k)
    for labelled in _entities(hr / "ner/train.iob2"):
        example = croatian.setdefault(labelled.forms, labelled)
        for word, source in zip(example.words, labelled.words, strict=True):
            word.entity = source.entity
    for examples, weight in (morphology, 0.6), (hr500k, 0.4), (serbian, 0.7):
        for example in examples:
            example.weight = weight
    return [*croatian.values(), *hr500k, *serbian]


def load_dev(data: Path) -> list[Example]:
    """Return the sentences with trees, then those with entities, on which scores are reported."""
    return read_treebank(data / DEV_TREEBANK) + _entities(data / "hr/ner/dev.iob2")


def load_corpus(data: Path) -> Corpus:
    hr = data / "hr"
    dev = load_dev(data)
    lemmas = wordnet_classes(
        hr / "lexicons/wn-data-hrv.tab", data / "eu/wordnet/pwn30-noun-lexnames.tsv"
    ) | title_classes(hr / "lexicons/titles.hr-de.tsv")
    lemmas["F"] |= name_words(row[0] for row in read_rows(hr / "lexicons/faker_hr_first_names.tsv"))
    return Corpus(
        without(_sentences(hr), dev),
        dev,
        read_text(sorted(hr.glob("text/*.txt.gz"))),
        {kind: {_ENDING.sub("", lemma) for lemma in members} for kind, members in lemmas.items()},
        lemmas,
    )


if __name__ == "__main__":
    main(load_corpus, Analyser, epochs=18, dropout=0.25)
