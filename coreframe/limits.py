"""The sizes past which one document is refused."""

from coreframe.errors import InputError

MAX_CHARACTERS = 5_000_000
MAX_DOCUMENT_BYTES = 512 * 2**20
"""Of a document with its annotations. Analysed XMI takes about a hundred bytes a character."""
MAX_TEXT_BYTES = 4 * MAX_CHARACTERS + 4


def too_large(limit: int, unit: str) -> InputError:
    return InputError(
        f"the document is over the limit of {limit:,} {unit}; split it into smaller documents"
    )


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise too_large(MAX_CHARACTERS, "characters")
