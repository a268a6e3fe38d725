"""The three ways in which an INCEpTION project can hold coreference."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

from coreframe.cas import names
from coreframe.cas.graph import Holds, Structure, slots
from coreframe.cas.schema import FeatureSpec, Schema, TypeSpec, schema_of
from coreframe.cas.store import Store
from coreframe.errors import InputError, UsageError

_NAME = r"[^\W\d_]\w*"
TYPE_NAME = rf"{_NAME}(?:\.{_NAME})*"
_LAYER = re.compile(rf"({TYPE_NAME})(?::({_NAME})|\+({TYPE_NAME}))?")


@dataclass(eq=False)
class Group:
    """One entity as the CAS holds it."""

    spans: list[Structure]
    joints: list[Structure] = field(default_factory=list)
    """What ties the spans together: a chain, or relations."""
    id: str | None = None


@dataclass(frozen=True)
class CoreferenceLayer(ABC):
    span_type: str

    @abstractmethod
    def schema(self) -> Schema:
        """Declare the layer as INCEpTION would."""

    @abstractmethod
    def read(self, store: Store) -> list[Group]: ...

    @abstractmethod
    def join(
        self, store: Store, new: Sequence[Group], old: Sequence[Group], kept: Sequence[Group]
    ) -> None:
        """Tie each of the `new` groups together. They may take over joints of the `old` ones."""

    def check(self, store: Store) -> None:
        """Refuse a type of the right name that is not this kind of layer."""
        for spec in self.schema().types.values():
            type_ = store.type(spec.name)
            features = slots(type_)
            fits = store.type(spec.supertype).subsumes(type_) and all(
                feature.name in features
                and (features[feature.name].holds is Holds.STRING)
                == (feature.range == names.STRING)
                for feature in spec.features
            )
            if not fits:
                needed = ", ".join(feature.name for feature in spec.features) or "offsets"
                raise InputError(f"{spec.name} cannot hold coreference: it needs {needed}")


@dataclass(frozen=True)
class ChainLayer(CoreferenceLayer):
    """A chain layer: linked lists."""

    @property
    def chain_type(self) -> str:
        return self.span_type.removesuffix("Link") + "Chain"

    def schema(self) -> Schema:
        labels = FeatureSpec("referenceType"), FeatureSpec("referenceRelation")
        link = TypeSpec(self.span_type, features=(FeatureSpec("next", self.span_type), *labels))
        first = FeatureSpec("first", self.span_type)
        return schema_of((link, TypeSpec(self.chain_type, names.ANNOTATION_BASE, (first,))))

    def read(self, store: Store) -> list[Group]:
        seen: set[int] = set()

        def follow(link: Structure) -> list[Structure]:
            links = []
            while link is not None and id(link) not in seen:
                seen.add(id(link))
                links.append(link)
                link = link.next
            return links

        groups = [Group(follow(chain.first), [chain]) for chain in store.select(self.chain_type)]
        # Links that have lost their chain are still someone's work.
        strays = [link for link in store.select(self.span_type) if id(link) not in seen]
        followers = {id(link.next) for link in strays}
        strays.sort(key=lambda link: id(link) in followers)
        groups += [Group(follow(link)) for link in strays]
        return [group for group in groups if group.spans]

    def join(
        self, store: Store, new: Sequence[Group], old: Sequence[Group], kept: Sequence[Group]
    ) -> None:
        former = {id(span): group.joints for group in old for span in group.spans}
        taken: set[int] = set()
        for group in new:
            for link, following in pairwise([*group.spans, None]):
                link.next = following  # type: ignore[union-attr]
            chains = (chain for span in group.spans for chain in former.get(id(span), ()))
            chain = next((chain for chain in chains if id(chain) not in taken), None)
            group.joints = [chain or store.create(self.chain_type)]
            group.joints[0].first = group.spans[0]
            taken.add(id(group.joints[0]))


@dataclass(frozen=True)
class IdLayer(CoreferenceLayer):
    """A span layer on which the mentions of an entity share the value of a feature."""

    feature: str

    def schema(self) -> Schema:
        return schema_of((TypeSpec(self.span_type, features=(FeatureSpec(self.feature),)),))

    def read(self, store: Store) -> list[Group]:
        attribute = slots(store.type(self.span_type))[self.feature].attribute
        groups: dict[object, Group] = {}
        for span in store.select(self.span_type):
            value = (getattr(span, attribute, None) or "").strip() or None
            groups.setdefault(value or id(span), Group([], id=value)).spans.append(span)
        return list(groups.values())

    def join(
        self, store: Store, new: Sequence[Group], old: Sequence[Group], kept: Sequence[Group]
    ) -> None:
        attribute = slots(store.type(self.span_type))[self.feature].attribute
        taken = {group.id for group in kept}
        known = taken | {group.id for group in (*old, *new)}
        unused = (name for number in count(1) if (name := f"e{number}") not in known)
        for group in new:
            if not group.id or group.id in taken:
                group.id = next(unused)
            taken.add(group.id)
            for span in group.spans:
                if (getattr(span, attribute) or "").strip() != group.id:
                    setattr(span, attribute, group.id)


@dataclass(frozen=True)
class RelationLayer(CoreferenceLayer):
    """A span layer of mentions, and a relation layer from each anaphor to its antecedent."""

    relation_type: str

    def schema(self) -> Schema:
        ends = FeatureSpec("Dependent", self.span_type), FeatureSpec("Governor", self.span_type)
        return schema_of((TypeSpec(self.span_type), TypeSpec(self.relation_type, features=ends)))

    def read(self, store: Store) -> list[Group]:
        spans = store.select(self.span_type)
        groups = {id(span): Group([span]) for span in spans}
        for relation in store.select(self.relation_type):
            ends = [groups.get(id(relation.Governor)), groups.get(id(relation.Dependent))]
            if ends[0] and ends[1]:
                small, large = sorted((ends[0], ends[1]), key=lambda group: len(group.spans))
                large.joints.append(relation)
                if small is not large:
                    large.spans += small.spans
                    large.joints += small.joints
                    groups.update(dict.fromkeys(map(id, small.spans), large))
        distinct = list(dict.fromkeys(groups.values()))
        for group in distinct:
            group.spans.sort(key=lambda span: (span.begin, -span.end, span.xmiID))
        return distinct

    def join(
        self, store: Store, new: Sequence[Group], old: Sequence[Group], kept: Sequence[Group]
    ) -> None:
        former = {id(span): group for group in old for span in group.spans}
        for group in new:
            # A former entity that is here in full keeps its relations, and needs no others.
            here = set(map(id, group.spans))
            parts = dict.fromkeys(former[key] for key in map(id, group.spans) if key in former)
            whole = [part for part in parts if here.issuperset(map(id, part.spans))]
            group.joints = [joint for part in whole for joint in part.joints]
            attached = {id(span) for part in whole for span in part.spans[1:]}
            for antecedent, anaphor in pairwise(group.spans):
                if id(anaphor) not in attached:
                    ends = {"Governor": anaphor, "Dependent": antecedent}
                    group.joints.append(
                        store.create(
                            self.relation_type, begin=antecedent.begin, end=antecedent.end, **ends
                        )
                    )


def link_types(store: Store) -> list[str]:
    """Return the link types of the chain layers that are in use."""
    stems = (name.removesuffix("Link").removesuffix("Chain") for name in store.counts())
    return [
        stem + "Link"
        for stem in sorted(set(stems))
        if all(
            store.has_type(stem + suffix) and feature in slots(store.type(stem + suffix))
            for suffix, feature in (("Link", "next"), ("Chain", "first"))
        )
    ]


def find_layer(written: str | None, schema: Schema, used: Iterable[str] = ()) -> CoreferenceLayer:
    """Interpret `--layer`: `Chains`, `Spans:feature` or `Spans+Relations`.

    A name without a package is looked up among the known types, and is otherwise a custom layer.
    """
    if not written:
        return ChainLayer(names.COREFERENCE + "Link")
    match = _LAYER.fullmatch(written)
    if not match:
        raise UsageError(
            f"'{written}' is not a layer; write ChainLayer, SpanLayer:feature or "
            "SpanLayer+RelationLayer, with INCEpTION's technical names"
        )
    known = {*schema.types, *used}
    name, feature, relation = match.groups()
    if feature:
        return IdLayer(_qualify(name, known), feature)
    if relation:
        return RelationLayer(_qualify(name, known), _qualify(relation, known))
    for stem in (name, name.removesuffix("Link"), name.removesuffix("Chain")):
        link = _qualify(stem + "Link", known)
        if link in known:
            return ChainLayer(link)
    if _qualify(name, known) in known:
        raise InputError(
            f"{name} is not a chain layer; name the feature that holds the entity id "
            f"(--layer {name}:FEATURE) or the relation layer (--layer {name}+RELATION)"
        )
    return ChainLayer(_qualify(name + "Link", known))


def _qualify(name: str, known: set[str]) -> str:
    if "." in name or name in known:
        return name
    matches = sorted(other for other in known if names.short(other) == name)
    if len(matches) > 1 and names.CUSTOM + name not in matches:
        raise InputError(f"the layer name {name} is ambiguous; choose from: {', '.join(matches)}")
    return matches[0] if len(matches) == 1 else names.CUSTOM + name
