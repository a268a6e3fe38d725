"""For the tests of a language pack.

>>> def test_the_pack_keeps_the_contract():
...     check_pack("es")
"""

from pathlib import Path

from coreframe.authoring.checks import run_checks

__all__ = ["check_pack"]


def check_pack(code: str, *samples: str | Path) -> None:
    """Run the checks of `coreframe check-pack`, and raise AssertionError with every failure."""
    __tracebackhide__ = True
    failures = [
        f"{outcome.subject} {outcome.check}: {outcome.problem}"
        for outcome in run_checks(code, list(map(Path, samples)))
        if outcome.problem
    ]
    if failures:
        raise AssertionError("\n".join([f"the pack '{code}' fails these checks:", *failures]))
