"""The checks behind `coreframe check-pack` and `coreframe.testing.check_pack`."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from coreframe import formats
from coreframe.authoring.contract import Breach, Watched, snapshot
from coreframe.authoring.scaffold import EXAMPLE
from coreframe.cas import declare_types
from coreframe.document import Document
from coreframe.errors import CoreframeError
from coreframe.existing import Existing
from coreframe.formats.base import ReadOptions, Source
from coreframe.inception import validate
from coreframe.layers import ANALYSIS, SEGMENTATION, TOKEN_FIELDS, Layer
from coreframe.model import Chain, Sentence, Token
from coreframe.pack import LanguagePack
from coreframe.pipeline import Pipeline, load
from coreframe.registry import find_pack
from coreframe.spec import import_object
from coreframe.storage import read

_FOREIGN_TYPES = Path(__file__).with_name("foreign.xml")
_FOREIGN_TYPE = "webanno.custom.CheckPackNote"
_DOCUMENTS_PER_FILE = 3
_PRINT_RESULTS = "import sys; from coreframe.authoring.checks import _main; _main(*sys.argv[1:])"


@dataclass(frozen=True)
class Outcome:
    subject: str
    """The pack, or one of its pipelines."""
    check: str
    problem: str | None


def run_checks(code: str, samples: Sequence[Path] = ()) -> Iterator[Outcome]:
    """Check an installed pack on its example, or on the first documents of `samples`."""
    problem = _attempt(lambda: _check_declarations(find_pack(code)))
    yield Outcome(f"pack {code}", "loads", problem)
    if problem:
        return
    for name in find_pack(code).pipeline_names():
        yield from _check_pipeline(code, name, samples)


def _check_pipeline(code: str, name: str, samples: Sequence[Path]) -> Iterator[Outcome]:
    subject = f"pipeline {name}"
    trials: list[_Trial] = []
    problem = _attempt(lambda: trials.append(_Trial(code, name, samples)))
    yield Outcome(subject, "is consistent", problem)
    for trial in trials:
        checks = {
            "annotators give what they declare": trial.declarations,
            "works without the layers that it does not require": trial.bare_input,
            "leaves the text and foreign annotations untouched": trial.foreign_annotations,
            "works with each value of --existing": trial.existing_chains,
            "is deterministic": trial.determinism,
            "works on empty and one-word documents": trial.tiny_documents,
            "writes what passes validate": trial.validity,
        }
        for title, check in checks.items():
            yield Outcome(subject, title, _attempt(check))


def _attempt(check: Callable[[], object]) -> str | None:
    try:
        check()
    except CoreframeError as error:
        return str(error)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
    return None


def _check_declarations(pack: LanguagePack) -> None:
    if "default" not in pack.pipeline_names():
        raise Breach(f"{pack.pipelines} has no default.toml; add one")
    for name in (*pack.analysers.values(), *pack.lexicons.values(), pack.recogniser):
        if name:
            import_object(name)
    declare_types(Document(""), pack.typesystems)
    if pack.encoding:
        "".encode(pack.encoding)
    if pack.example and not pack.example.is_file():
        raise Breach(f"the example {pack.example} does not exist; add it to the package")


class _Trial:
    """One pipeline, with documents to try it on. Each method raises what it finds."""

    def __init__(self, code: str, name: str, samples: Sequence[Path]) -> None:
        self.pipeline = load(code, name)
        pack = self.pipeline.pack
        self._arguments = [code, name, *map(str, samples)]
        self._samples = [
            document
            for path in samples or [pack.example or EXAMPLE]
            for document in islice(read(path, code_page=pack.encoding), _DOCUMENTS_PER_FILE)
        ]
        if not any(document.text.strip() for document in self._samples):
            raise Breach("the sample has no words; give a text or parsed CoNLL-U")
        analysers = self.pipeline.preprocessor.annotators
        self._reads_text = bool(analysers) and not analysers[0].unavailable()

    def documents(self) -> list[Document]:
        return [document.unlabelled() for document in self._samples]

    def analysed(self) -> list[Document]:
        documents = self.documents()
        self.pipeline.analyse(documents)
        return documents

    def results(self) -> list[str]:
        documents = self.documents()
        self.pipeline.process_batch(documents)
        return list(map(_result, documents))

    def declarations(self) -> None:
        pipeline, watched = self._watched()
        texts = [Document(document.text) for document in self._samples if self._reads_text]
        pipeline.process_batch(self.documents() + texts)
        for annotator in watched:
            for layer in sorted(set(annotator.provides) - ANALYSIS - {Layer.DESCRIPTIONS}):
                # Of several that find mentions or links, one may find none in a short sample.
                givers = watched if layer in list(Layer) else [annotator]
                if not any(layer in giver.given for giver in givers):
                    raise Breach(
                        f"{annotator.name} declares {layer}, and gives none on the sample; "
                        "mend it, or give the pack an `example` where there are some"
                    )

    def bare_input(self) -> None:
        pipeline, watched = self._watched()
        required: set[str] = set(SEGMENTATION)
        made: set[str] = set()
        for annotator in watched:
            required |= set(annotator.requires) - made
            made |= set(annotator.provides)
        documents = self.analysed()
        for document in documents:
            _remove_layers(document, ANALYSIS - required)
        pipeline.annotate(documents, Existing.REPLACE)

    def foreign_annotations(self) -> None:
        def foreign(document: Document) -> list[object]:
            notes = [(note.begin, note.end, note.note) for note in document.select(_FOREIGN_TYPE)]
            layers = snapshot(document)
            return [document.text, notes, *(layers[layer] for layer in sorted(ANALYSIS))]

        for document in self.analysed():
            declare_types(document, [_FOREIGN_TYPES])
            for token in document.tokens[:20]:
                document.annotate(_FOREIGN_TYPE, token.begin, token.end, note=token.text)
            exported = _through_xmi(document)
            before = foreign(exported)
            if foreign(_through_xmi(self.pipeline(exported))) != before:
                raise Breach("the text or an annotation of the input came out changed")

    def existing_chains(self) -> None:
        pipeline, _ = self._watched()
        for mode in Existing:
            for document in self.analysed():
                # People mark what no detector would, so try words of every kind.
                given = [document.given_mention(t.begin, t.end) for t in document.tokens[:20]]
                document.chains = [Chain(given[n : n + 2]) for n in range(0, len(given), 2)]
                pipeline(document, existing=mode)

    def determinism(self) -> None:
        results = self.results()
        if self.results() != results:
            raise Breach(
                "a second run differs; keep no state between documents, and seed any choice"
            )
        seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
        other = subprocess.run(
            [sys.executable, "-c", _PRINT_RESULTS, *self._arguments],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            text=True,
            check=False,
        )
        if other.returncode:
            raise Breach(f"it fails in another process: {other.stderr.strip()[-300:]}")
        if json.loads(other.stdout.splitlines()[-1]) != results:
            raise Breach("another process gives other results; sort a set before you walk it")

    def tiny_documents(self) -> None:
        # INCEpTION imports no document without text, so these need only be written.
        for text in ("", " \n"):
            _through_xmi(self.pipeline(text))
        analysed = next(document for document in self.analysed() if document.tokens)
        words = {token.upos: token for token in analysed.tokens}.values()
        documents = [_alone(word, analysed) for word in words]
        documents += [Document(word.text) for word in words if self._reads_text]
        for document in documents:
            _check_valid(self.pipeline(document))

    def validity(self) -> None:
        for document in self.documents():
            _check_valid(self.pipeline(document))

    def _watched(self) -> tuple[Pipeline, list[Watched]]:
        watched = [Watched(annotator) for annotator in self.pipeline.annotators]
        pipeline = self.pipeline.with_annotators(watched)
        pipeline.preprocessor = copy(pipeline.preprocessor)
        pipeline.preprocessor.annotators = list(map(Watched, pipeline.preprocessor.annotators))
        return pipeline, watched


def _result(document: Document) -> str:
    return repr(list(snapshot(document).values()) + [chain.name for chain in document.chains])


def _main(code: str, name: str, *samples: str) -> None:
    results = _Trial(code, name, list(map(Path, samples))).results()
    print(f"\n{json.dumps(results)}")


def _remove_layers(document: Document, layers: frozenset[Layer]) -> None:
    blank = Token(0, 0, "")
    for layer in layers & TOKEN_FIELDS.keys():
        for token in document.tokens:
            for name in TOKEN_FIELDS[layer]:
                setattr(token, name, getattr(blank, name))
    if Layer.ENTITIES in layers:
        document.entities = []
    document.layers -= layers


def _alone(word: Token, analysed: Document) -> Document:
    """Make a document of one word, with the layers that the word's own document has."""
    document = Document(word.text)
    token = Token(0, len(word.text), word.text, word.lemma, word.upos, feats=word.feats)
    token.deprel = "root" if word.deprel else ""
    document.set_tokens([token])
    document.set_sentences([Sentence(token.begin, token.end)])
    document.layers = analysed.layers & ANALYSIS
    return document


def _through_xmi(document: Document) -> Document:
    rendered = formats.render(document, formats.FORMATS["xmi"], ReadOptions())
    source = Source(document.id, "xmi", rendered.content, document.id, rendered.typesystem)
    return formats.parse(source, ReadOptions())


def _check_valid(document: Document) -> None:
    for problem in validate(_through_xmi(document)):
        if problem.fatal:
            raise Breach(f"INCEpTION would refuse the output for {document.text[:40]!r}: {problem}")
