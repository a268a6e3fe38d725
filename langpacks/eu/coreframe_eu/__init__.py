"""Basque coreference: finite-state mention detection and sieves, after Soraluze et al. (2019)."""

from pathlib import Path

from coreframe import LanguagePack

_HERE = Path(__file__).parent

pack = LanguagePack(
    api=1,
    code="eu",
    name="Basque",
    pipelines=_HERE / "pipelines",
    analysers={"bundled": "coreframe_eu.analyser:Analyser"},
    recogniser="coreframe_eu.analyser:Recogniser",
    encoding="cp1252",
    lexicons={
        "wikipedia": "coreframe_eu.lexicons.wikipedia:build",
        "synonyms": "coreframe_eu.lexicons.wordnet:synonyms",
        "hypernyms": "coreframe_eu.lexicons.wordnet:hypernyms",
        "classes": "coreframe_eu.lexicons.wordnet:classes",
        "genders": "coreframe_eu.lexicons.small:genders",
        "demonyms": "coreframe_eu.lexicons.small:demonyms",
        "reporting_verbs": "coreframe_eu.lexicons.small:merged",
        "pronouns": "coreframe_eu.lexicons.small:merged",
    },
    example=_HERE / "example.txt",
)
