"""Working with INCEpTION: its import checks, its recommender protocol and its remote API."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coreframe.cas.checks import Problem, problems_of
from coreframe.cas.store import Store
from coreframe.cas.views import update_store
from coreframe.document import Document

if TYPE_CHECKING:
    from cassis import Cas

__all__ = ["Problem", "validate"]


def validate(source: Cas | Document) -> list[Problem]:
    """Return what would stop INCEpTION importing a CAS, or the XMI of a document, or showing it."""
    return problems_of(
        update_store(source) if isinstance(source, Document) else Store(source, None)
    )
