"""The UIMA CAS behind a document. Nothing outside this package imports cassis."""

from coreframe.cas.schema import merge_descriptors
from coreframe.cas.views import annotate, declare_types, document_from_cas, select, update_cas

__all__ = [
    "annotate",
    "declare_types",
    "document_from_cas",
    "merge_descriptors",
    "select",
    "update_cas",
]
