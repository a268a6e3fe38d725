"""UD tags as numbers, for trees. Similar tags are neighbours, so that one split can group them."""

from collections.abc import Iterable

import numpy as np

from coreframe.learning import Integers


class TagOrder:
    def __init__(self, tags: str) -> None:
        self._numbers = {tag: number for number, tag in enumerate(tags.split(), 1)}

    def __call__(self, tags: Iterable[str]) -> Integers:
        """An unknown tag gets 0."""
        number = self._numbers.get
        return np.array([number(tag, 0) for tag in tags], int)


UPOS = TagOrder("PUNCT CCONJ SCONJ AUX VERB PART ADV ADP PRON DET ADJ NUM SYM X PROPN NOUN")
CASE = TagOrder("Nom Voc Acc Dat Loc Ins Gen")
GENDER = TagOrder("Masc Neut Fem")
NUMBER = TagOrder("Sing Plur")
ENTITY = TagOrder("PER ORG LOC MISC")
RELATION = TagOrder(
    "nsubj obj iobj obl nmod appos conj root parataxis ccomp advcl acl xcomp csubj flat compound "
    "fixed nummod amod det case cc mark aux cop expl advmod discourse punct"
)
