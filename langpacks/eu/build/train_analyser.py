"""Train the bundled Basque analyser."""

import csv
import json
from pathlib import Path

from convert_ud1 import convert
from coreframe_eu.analyser import Analyser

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

DEV_TREEBANK = "eu/treebank/dev.ud2.conllu"


def _treebank(folder: Path) -> list[Example]:
    examples = read_treebank(folder / "train.ud1.conllu")
    lines = (folder / "train.ud2-upos.tsv").read_text(encoding="utf-8").split("\n")
    upos = (line.split("\t")[1] for line in lines if line)
    for example in examples:
        convert(example, [next(upos) for _ in example.words])
        for word in example.words:
            # Some lemmas are the treebank's notation for a derivation, as in "bi+garren!".
            if "+" in (word.lemma or "") or (word.lemma or "").endswith("_izan"):
                word.lemma = None
    return examples


def _entities(path: Path) -> list[Example]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        Example(
            [
                Word(plain_form(form), entity=tag)
                for form, tag in zip(row["tokens"], row["tags"], strict=True)
            ]
        )
        for row in rows
        if row["tokens"]
    ]


def _names(folder: Path) -> dict[str, set[str]]:
    people = []
    for path in sorted(folder.glob("people/*.csv")):
        with path.open(encoding="utf-8") as file:
            people += [row["itemLabel"].partition(" ") for row in csv.DictReader(file)]
    towns = json.loads((folder / "wikidata-towns.json").read_text(encoding="utf-8"))
    places = [town["itemLabel"] for town in towns]
    with (folder / "wikidata_countries_capitals.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            places += [row["countryLabel"], row["capitalLabel"]]
    # The objects of these Wikidata properties are places.
    located = {"P17", "P19", "P20", "P27", "P30", "P36", "P47", "P131", "P159", "P190", "P1376"}
    places += [row[4] for row in read_rows(folder / "wikidata-triples.tsv") if row[0] in located]
    classes = title_classes(folder / "titles.eu-de.tsv")
    classes["F"] |= name_words(first for first, _, _ in people)
    classes["S"] |= name_words(surnames for _, _, surnames in people)
    classes["L"] = name_words(place for place in places if " " not in place)
    return classes


def load_dev(data: Path) -> list[Example]:
    """Return the sentences with trees, then those with entities, on which scores are reported."""
    return read_treebank(data / DEV_TREEBANK) + _entities(data / "eu/ner/val.jsonl")


def load_corpus(data: Path) -> Corpus:
    eu = data / "eu"
    dev = load_dev(data)
    train = _treebank(eu / "treebank") + _entities(eu / "ner/train.jsonl")
    text = [eu / "text/news.txt.gz", eu / "wikipedia/biographies-translated.txt.gz"]
    lemmas = wordnet_classes(
        eu / "wordnet/wn-data-eus.tab", eu / "wordnet/pwn30-noun-lexnames.tsv"
    ) | _names(eu / "wikipedia")
    # A verb is listed as its participle, whose ending the other forms drop.
    roots = {verb.removesuffix("tu").removesuffix("du").removesuffix("i") for verb in lemmas["v"]}
    return Corpus(
        without(train, dev),
        dev,
        read_text([*text, *sorted(eu.glob("text/wiki_*.txt"))]),
        lemmas | {"v": lemmas["v"] | roots},
        lemmas,
    )


if __name__ == "__main__":
    main(load_corpus, Analyser, epochs=30, dropout=0.3)
