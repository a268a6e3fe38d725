"""A pack whose results can be worked out by eye, for testing the core."""

from pathlib import Path

from coreframe import LanguagePack

pack = LanguagePack(
    api=1,
    code="toy",
    name="Toy",
    pipelines=Path(__file__).parent / "pipelines",
    analysers={
        "toy": "coreframe_toy.annotators:Analyser",
        "absent": "coreframe_toy.annotators:AbsentAnalyser",
    },
    encoding="cp1250",
    lexicons={"words": "coreframe_toy.annotators:build_words"},
)
