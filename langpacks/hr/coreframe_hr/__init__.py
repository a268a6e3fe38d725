"""The Croatian pack: mention pairs scored by an SVM and made transitive by an ILP."""

from pathlib import Path

from coreframe import LanguagePack

_HERE = Path(__file__).parent

pack = LanguagePack(
    api=1,
    code="hr",
    name="Croatian",
    pipelines=_HERE / "pipelines",
    analysers={
        "bundled": "coreframe_hr.analyser:Analyser",
        "classla": "coreframe.adapters.classla:ClasslaAnalyser",
    },
    recogniser="coreframe_hr.analyser:Recogniser",
    encoding="cp1250",
    example=_HERE / "example.txt",
    lexicons={"wordnet": "coreframe_hr.wordnet:build"},
)
