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
)
