#!/bin/sh
# Compiles the shipped word lists. Usage: lexicons.sh DATA
set -eu
net="$1/eu/wordnet"
wiki="$1/eu/wikipedia"
build() {
    coreframe lexicon --lang eu "$@" --force -o "$(dirname "$0")/../coreframe_eu/words/$1.txt"
}
build synonyms "$net/wn-data-eus.tab"
build hypernyms "$net/wn-data-eus.tab" "$net/pwn30-hypernyms.tsv" "$net/pwn30-instance_hypernyms.tsv"
build classes "$net/wn-data-eus.tab" "$net/pwn30-noun-lexnames.tsv"
build genders "$wiki"/people/*.csv
build demonyms "$wiki/demonym-candidates.tsv"
build wikipedia "$wiki"/*.xml.bz2 "$wiki"/people/*.csv "$wiki"/wikidata* \
    "$wiki/biography-openings.tsv" "$wiki/titles.eu-de.tsv" "$wiki/biographies-translated.txt.gz"
