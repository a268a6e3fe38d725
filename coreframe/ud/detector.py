"""The mention detector that needs only UD."""

from pathlib import Path

from coreframe.transducers import GrammarDetector

GRAMMAR = Path(__file__).with_name("mentions.grammar")


class Detector(GrammarDetector):
    """Finds noun phrases, coordinations and pronouns by tags and trees alone."""

    def __init__(self, grammar: Path = GRAMMAR) -> None:
        super().__init__(grammar)
