"""The MISC column."""

import re

_ESCAPES = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}


def get(misc: str, name: str) -> str | None:
    if name in misc:
        for attribute in misc.split("|"):
            if attribute.startswith(f"{name}="):
                return attribute[len(name) + 1 :]
    return None


def put(misc: str, name: str, value: str | None) -> str:
    """Set or remove an attribute. The others keep their order."""
    attributes = [] if misc in ("", "_") else misc.split("|")
    names = [attribute.partition("=")[0] for attribute in attributes]
    if name in names:
        position = names.index(name)
        del attributes[position]
    else:
        position = sum(other < name for other in names)
    if value is not None:
        attributes.insert(position, f"{name}={value}")
    return "|".join(attributes) or "_"


def gap_after(misc: str) -> str | None:
    """Return the text after a token, if the column states it."""
    if "Space" not in misc:
        return None
    spaces = get(misc, "SpacesAfter")
    if spaces is not None:
        return unescape_spaces(spaces)
    return "" if get(misc, "SpaceAfter") == "No" else None


def escape_spaces(text: str) -> str:
    return re.sub(
        r"[\s|\\\x00-\x1f]",
        lambda found: "\\" + _ESCAPES.get(found[0], f"u{ord(found[0]):04X}"),
        text,
    )


def unescape_spaces(value: str) -> str:
    return re.sub(
        r"\\(?:([strnp\\])|u((?![dD][89a-fA-F])[0-9a-fA-F]{4}))",
        lambda found: _UNESCAPES[found[1]] if found[1] else chr(int(found[2], 16)),
        value,
    )
