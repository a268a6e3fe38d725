"""Removes structures together with whatever pointed at them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from coreframe.cas import names
from coreframe.cas.graph import References, Slot, Structure, is_collection
from coreframe.cas.store import Store

# Most references lead to these, and noting them all would take much memory for nothing.
_NEVER_COLLATERAL = {names.TOKEN, *names.TOKEN_SLOTS}


def remove(store: Store, structures: Iterable[Structure]) -> Counter[str]:
    """Leave no reference behind, and return how many more structures of each type had to go.

    An array or list only loses the member. So an annotation with a link feature loses that link.
    """
    doomed = {id(structure): structure for structure in structures}
    references = References()
    pointers: dict[int, list[tuple[Structure, Slot | None]]] = defaultdict(list)
    for owner in references.reachable([*store.indexed(), *store.loose]):
        for slot, target in references.of(owner):
            if target.type.name not in _NEVER_COLLATERAL or id(target) in doomed:
                pointers[id(target)].append((owner, slot))
    collateral: Counter[str] = Counter()
    collections: dict[int, Structure] = {}
    waiting = list(doomed.values())
    for target in waiting:
        for owner, slot in pointers[id(target)]:
            if id(owner) in doomed:
                continue
            if slot is None or is_collection(owner):
                collections[id(owner)] = owner
            elif _must_stay(store, owner, slot, target):
                setattr(owner, slot.attribute, None)
            else:
                doomed[id(owner)] = owner
                waiting.append(owner)
                if not owner.type.name.startswith(names.OWN):
                    collateral[owner.type.short_name] += 1
    for node in collections.values():
        if node.type.name == names.FS_ARRAY:
            node.elements = [member for member in node.elements if id(member) not in doomed]
            continue
        doomed[id(node)] = node
        for owner, slot in pointers.pop(id(node), []):
            if slot is not None:
                setattr(owner, slot.attribute, node.tail)
                pointers[id(node.tail)].append((owner, slot))
    store.discard(doomed.values())
    return collateral


def _must_stay(store: Store, owner: Structure, slot: Slot, target: Structure) -> bool:
    if slot.name == "next" and owner.type.name == target.type.name:
        return True
    essential = (names.TOKEN, names.SENTENCE, names.DOCUMENT_ANNOTATION)
    return any(store.has_type(n) and store.type(n).subsumes(owner.type) for n in essential)
