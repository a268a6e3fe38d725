"""A cassis CAS together with what cassis itself would forget about it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from cassis import Cas
from cassis.typesystem import Annotation, AnnotationBase

from coreframe.cas.graph import Structure, UimaType, collection_of
from coreframe.cas.schema import Schema, merge, parse_descriptor, shipped

if TYPE_CHECKING:
    from coreframe.cas.chains import ChainBinding
    from coreframe.layers import Layer


class Store:
    """The CAS behind a document's views."""

    def __init__(self, cas: Cas, schema: Schema | None) -> None:
        """Without a schema the CAS is the caller's, and its own type system is the truth."""
        self.cas = cas
        self._schema = schema or shipped().closure(())
        self._released = schema is None
        self.loose: list[Structure] = []
        """What the file had outside every index. cassis would drop the unreferenced ones."""
        self.written: set[Layer] = set()
        """The analysis layers that the CAS has, from the input or from the views."""
        self.remarks: list[str] = []
        """What the reader has to tell the user."""
        self.layer: str | None = None
        """The coreference layer that the views were read from."""
        self.bindings: dict[object, ChainBinding] = {}
        self.tsv_layers: list[Any] = []
        """The layers that the header of a TSV input declared, used or not."""

    @classmethod
    def of_text(cls, text: str, schema: Schema) -> Store:
        store = cls(Cas(schema.typesystem), schema)
        # The public setter builds two tables with an entry for every character: see `release`.
        store.sofa._sofaString, store.sofa.mimeType = text, "text"
        return store

    @property
    def sofa(self) -> Any:
        return self.cas.get_sofa()

    @property
    def text(self) -> str:
        return self.sofa.sofaString or ""

    @property
    def schema(self) -> Schema:
        if self._released:
            current = parse_descriptor((self.cas.typesystem.to_xml() or "").encode())
            self._schema = merge(self._schema, current, strict=False)
        return self._schema

    def release(self) -> Cas:
        """Return the CAS for use outside this package, with a type system that is its own."""
        if not self._released:
            self._released = True
            self.cas._typesystem = self._schema.new_typesystem()
            for sofa in self.cas.sofas:
                sofa.sofaString = sofa.sofaString
        return self.cas

    def declare(self, schema: Schema, *, strict: bool = False) -> None:
        """Add types. One that is there already stays, and if `strict` must agree."""
        if not self._released:
            self._schema = merge(self._schema, schema, strict=strict)
            self.cas._typesystem = self._schema.typesystem
            return
        if strict:
            merge(self.schema, schema)
        schema.add_to(self.cas.typesystem)

    def has_type(self, name: str) -> bool:
        return bool(self.cas.typesystem.contains_type(name, True))

    def type(self, name: str) -> UimaType:
        return self.cas.typesystem.get_type(name)

    def select(self, name: str) -> list[Structure]:
        """Return what the view indexes of a type and its subtypes; annotations in text order."""
        if not self.has_type(name):
            return []
        index = self.cas._current_view.type_index
        found = [s for kind in self.type(name).descendants for s in index.get(kind.name, ())]
        if found and all(isinstance(structure, Annotation) for structure in found):
            found.sort(key=lambda a: (a.begin or 0, -(a.end or 0), a.xmiID))
        else:
            found.sort(key=lambda structure: structure.xmiID)
        return found

    def indexed(self) -> list[Structure]:
        """Return what any view indexes."""
        return [structure for view in self.cas.views for structure in view.get_all_fs()]

    def counts(self) -> dict[str, int]:
        """Return how many structures of each type the view indexes."""
        index = self.cas._current_view.type_index
        return {name: len(members) for name, members in index.items() if members}

    def collection(self, type_name: str, members: Iterable[Any]) -> Structure:
        return collection_of(self.type(type_name), list(members))

    def create(self, type_name: str, /, **features: Any) -> Structure:
        """Make a structure and index it."""
        structure = self.type(type_name)(**features)
        self.cas.add(structure)
        return structure

    def add(self, structures: Iterable[Structure]) -> None:
        """Index many new structures at once."""
        sofa, new_id = self.sofa, self.cas._xmi_id_generator.generate_id
        fresh = list(structures)
        for structure in fresh:
            structure.xmiID = new_id()
            if isinstance(structure, AnnotationBase):
                structure.sofa = sofa
        index_all(self.cas._current_view, fresh)

    def discard(self, structures: Iterable[Structure]) -> None:
        """Take structures out of every index. References to them are the caller's concern."""
        doomed = {id(structure): structure.type.name for structure in structures}
        for name in set(doomed.values()):
            for view in self.cas.views:
                if members := view.type_index.get(name):
                    kept = [member for member in members if id(member) not in doomed]
                    members.clear()
                    members.update(kept)
        self.loose = [structure for structure in self.loose if id(structure) not in doomed]


def index_all(view: Any, structures: Iterable[Structure]) -> None:
    by_type = defaultdict(list)
    for structure in structures:
        by_type[structure.type.name].append(structure)
    for name, members in by_type.items():
        view.type_index[name].update(members)


class Walk:
    """What a writer must write: it grows as the writer asks for the ids of references."""

    def __init__(self, store: Store) -> None:
        self._new_id = store.cas._xmi_id_generator.generate_id
        self._waiting = list({id(s): s for s in store.indexed()}.values())
        self._seen = {*map(id, self._waiting), *map(id, store.cas.sofas)}
        for structure in store.loose:
            self.id_of(structure)

    def __iter__(self) -> Iterator[Structure]:
        return iter(self._waiting)

    def id_of(self, structure: Structure) -> Any:
        if id(structure) not in self._seen:
            self._seen.add(id(structure))
            self._waiting.append(structure)
            if structure.xmiID is None:
                structure.xmiID = self._new_id()
        return structure.xmiID
