"""The `%TYPES` section of JSON CAS."""

from typing import Any

from cassis.typesystem import array_type_name_for_type, element_type_name_for_array_type

from coreframe.cas import names
from coreframe.cas.graph import ARRAYS
from coreframe.cas.schema import FeatureSpec, Schema, TypeSpec, schema_of


def plain_type_name(written: str) -> str:
    """JSON CAS may write an array's type as its element type followed by `[]`."""
    return array_type_name_for_type(written[:-2]) if written.endswith("[]") else written


def read_types(section: dict[str, Any]) -> Schema:
    return schema_of(
        tuple(
            TypeSpec(
                name,
                str(entry["%SUPER_TYPE"]),
                tuple(_read_feature(key, entry[key]) for key in entry if not key.startswith("%")),
                entry.get("%DESCRIPTION"),
            )
            for name, entry in section.items()
        )
    )


def _read_feature(name: str, entry: dict[str, Any]) -> FeatureSpec:
    written = entry["%RANGE"]
    range_, element = plain_type_name(written), entry.get("%ELEMENT_TYPE")
    if range_ == names.FS_ARRAY and written not in (range_, names.TOP + "[]"):
        element = written[:-2]
    shared = entry.get("%MULTIPLE_REFERENCES_ALLOWED")
    return FeatureSpec(name, range_, element, shared, entry.get("%DESCRIPTION"))


def write_types(schema: Schema) -> dict[str, Any]:
    return {
        name: _present({"%NAME": name, "%SUPER_TYPE": spec.supertype})
        | _present({"%DESCRIPTION": spec.description})
        | {feature.name: _write_feature(feature) for feature in spec.features}
        for name, spec in sorted(schema.types.items())
        if name != names.DOCUMENT_ANNOTATION or len(spec.features) > 1
    }


def _write_feature(spec: FeatureSpec) -> dict[str, Any]:
    range_, element = spec.range, spec.element
    if range_ in ARRAYS:
        own = element if range_ == names.FS_ARRAY else None
        range_, element = f"{own or element_type_name_for_array_type(range_)}[]", None
    return _present(
        {
            "%NAME": spec.name,
            "%RANGE": range_,
            "%ELEMENT_TYPE": element,
            "%MULTIPLE_REFERENCES_ALLOWED": spec.shared,
            "%DESCRIPTION": spec.description,
        }
    )


def _present(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if value is not None}
