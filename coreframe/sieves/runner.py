"""The annotator that runs sieves in order."""

from __future__ import annotations

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args, get_origin, get_type_hints

from coreframe.annotator import Annotator, Trainable
from coreframe.document import Document
from coreframe.errors import UsageError, unknown
from coreframe.layers import Layer
from coreframe.sieves import heads, strings
from coreframe.sieves.constructs import PreciseConstructs
from coreframe.sieves.discourse import Discourse
from coreframe.sieves.pronouns import Pronouns
from coreframe.sieves.sieve import Sieve
from coreframe.sieves.speakers import Speaker
from coreframe.spec import import_object
from coreframe.wordlists import WordLists

if TYPE_CHECKING:
    from coreframe.training import Corpus, Example

_DEFAULT_ORDER = (
    "speaker",
    "exact_morphology",
    "relaxed_string",
    "precise_constructs",
    "strict_head_a",
    "strict_head_b",
    "strict_head_c",
    "proper_head",
    "relaxed_head",
    "pronouns",
)
_TRAITS = ("number", "definite", "gender", "person", "entity_type")


@dataclass(frozen=True)
class _Step:
    name: str
    sieve: Sieve
    score: float
    entry: dict[str, Any]


class SieveRunner(Trainable):
    """Applies sieves one after the other, each to the entities that the earlier ones built.

    An entry of `sieves` is a name from `catalogue`, or `module:Class`, or a table with `use`, the
    `score` of its links and the sieve's own options.
    """

    requires = frozenset({Layer.MENTIONS, Layer.DESCRIPTIONS, Layer.UPOS, Layer.DEPENDENCIES})
    uses = frozenset({Layer.LEMMAS, Layer.FEATURES, Layer.ENTITIES})
    provides = frozenset({Layer.LINKS})

    catalogue: ClassVar[Mapping[str, type[Sieve]]] = {
        "speaker": Speaker,
        "exact_string": strings.ExactString,
        "exact_morphology": strings.ExactMorphology,
        "relaxed_string": strings.RelaxedString,
        "precise_constructs": PreciseConstructs,
        "strict_head_a": heads.StrictHeadA,
        "strict_head_b": heads.StrictHeadB,
        "strict_head_c": heads.StrictHeadC,
        "proper_head": heads.ProperHead,
        "relaxed_head": heads.RelaxedHead,
        "pronouns": Pronouns,
        "synonymy": heads.Synonymy,
    }

    def __init__(
        self,
        sieves: Sequence[str | Mapping[str, Any]] = _DEFAULT_ORDER,
        words: Path | None = None,
        extra_words: Path | None = None,
        compare: str = "lemmas",
        agreement: Sequence[str] = ("number",),
        learn_order: bool = True,
    ) -> None:
        if compare not in ("lemmas", "forms"):
            raise unknown("value of compare", compare, ("lemmas", "forms"))
        for trait in agreement:
            if trait not in _TRAITS:
                raise unknown("trait in agreement", trait, _TRAITS)
        self.words = WordLists(words, extra_words)
        self.compare = compare
        self.agreement = agreement
        self.learn_order = learn_order
        self._steps = [self._step(entry) for entry in sieves]

    def spellings(self, document: Document) -> list[str]:
        """Return what is compared for each token."""
        if self.compare == "forms":
            return [token.form.lower() for token in document.tokens]
        return [token.lower_lemma for token in document.tokens]

    def discourse(self, document: Document) -> Discourse:
        return Discourse(document, self.words, self.spellings(document), self.agreement)

    def process(self, document: Document) -> None:
        self.resolve(self.discourse(document))

    def resolve(self, discourse: Discourse) -> None:
        for step in self._steps:
            _apply(step, discourse)

    def stages(self) -> list[tuple[str, Annotator]]:
        """Return each sieve's name, with a runner that stops after it."""
        stages: list[tuple[str, Annotator]] = []
        for count, step in enumerate(self._steps, 1):
            runner = copy.copy(self)
            runner._steps = self._steps[:count]
            stages.append((step.name, runner))
        return stages

    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        """Measure each sieve's precision, and put next, greedily, the most precise one left."""
        examples = corpus.examples()
        discourses = [self.discourse(example.document) for example in examples]
        left, learned = list(self._steps), []
        for _ in corpus.progress(self._steps, "ordering sieves"):
            contenders = left if self.learn_order else left[:1]
            precisions = [_precision(step.sieve, examples, discourses) for step in contenders]
            best = left.pop(precisions.index(max(precisions)))
            learned.append(best.entry | {"score": round(max(precisions), 3)})
            for discourse in discourses:
                _apply(best, discourse)
        return {"sieves": learned}

    def _step(self, written: str | Mapping[str, Any]) -> _Step:
        entry: dict[str, Any] = dict(written) if isinstance(written, Mapping) else {"use": written}
        options = dict(entry)
        use, score = options.pop("use", None), options.pop("score", 1.0)
        if not isinstance(use, str):
            raise UsageError(f"{written!r} names no sieve; write a name, or a table with 'use'")
        if not isinstance(score, int | float) or not 0 <= score <= 1:
            raise UsageError(f"the score of sieve '{use}' must be a number from 0 to 1")
        kind = self._find(use)
        _check_options(use, kind, options)
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", use.rpartition(":")[2]).lower()
        return _Step(name, kind(words=self.words, **options), float(score), entry)

    def _find(self, use: str) -> type[Sieve]:
        if use in self.catalogue:
            return self.catalogue[use]
        if ":" not in use:
            raise unknown("sieve", use, [*self.catalogue, "or module:Class"])
        found = import_object(use)
        if not (isinstance(found, type) and issubclass(found, Sieve)):
            raise UsageError(f"'{use}' is not a sieve; derive it from coreframe.sieves.Sieve")
        return found


def _check_options(use: str, kind: type[Sieve], options: Mapping[str, Any]) -> None:
    known = [field.name for field in fields(kind) if field.name != "words"]
    for name, value in options.items():
        if name not in known:
            raise unknown(f"option of sieve '{use}'", name, known)
        wanted = get_type_hints(kind)[name]
        if get_origin(wanted) is Literal and value not in get_args(wanted):
            raise unknown(f"{name} of sieve '{use}'", value, get_args(wanted))
        if wanted in (bool, int, str, int | None) and not isinstance(value, wanted):
            expected = {bool: "true or false", str: "a string"}.get(wanted, "a whole number")
            raise UsageError(f"the option {name} of sieve '{use}' must be {expected}")


def _apply(step: _Step, discourse: Discourse) -> None:
    for mention, antecedent in step.sieve.proposals(discourse):
        discourse.link(mention, antecedent, step.name, step.score)


def _precision(sieve: Sieve, examples: Sequence[Example], discourses: Sequence[Discourse]) -> float:
    """Smoothed so that a sieve with few links does not come first by luck."""
    right, made = 1, 2
    for example, discourse in zip(examples, discourses, strict=True):
        for mention, antecedent in sieve.proposals(discourse):
            if discourse.can_link(mention, antecedent):
                entity = example.entity(mention.mention)
                right += entity is not None and entity == example.entity(antecedent.mention)
                made += 1
    return right / made
