"""Each check fails on a pack with the fault that it looks for."""

import pytest

from coreframe.authoring.checks import run_checks
from coreframe.testing import check_pack

LINKS = "provides = {Layer.LINKS}"
FAULTS = {
    "a layer that nothing provides": (
        ["requires = {'senses'}", "def process(self, d): pass"],
        "is consistent",
        "Extra requires senses",
    ),
    "its own layer, not given": (
        ["provides = {'senses'}", "def process(self, d): pass"],
        "give what they declare",
        "Extra declares senses, and gives none",
    ),
    "lemmas, not given": (
        ["provides = {Layer.LEMMAS}", "def process(self, d): pass"],
        "without the layers",
        "Extra declares lemmas, but afterwards that layer is empty",
    ),
    "undeclared links": (
        ["def process(self, d): d.links.clear()"],
        "give what they declare",
        "Extra changes links without declaring it",
    ),
    "a score above one": (
        [LINKS, "def process(self, d): d.links.append(Link(*d.mentions[:2], 'extra', 7))"],
        "give what they declare",
        "with the score 7",
    ),
    "an edited text": (
        ["def process(self, d): d.text = d.text.lower()"],
        "give what they declare",
        "Extra changes the text",
    ),
    "an edited lemma": (
        ["def process(self, d): d.tokens[0].lemma = 'x'"],
        "give what they declare",
        "Extra changes lemmas, which must stay",
    ),
    "undeclared need of features": (
        ["def process(self, d): d.tokens[0].feats['Number']"],
        "without the layers",
        "KeyError: 'Number' (",
    ),
    "an edited foreign annotation": (
        [
            "def process(self, d):",
            "    for a in d.select('uima.tcas.Annotation') if d.from_cas else ():",
            "        if 'custom' in a.type.name: a.note = ''",
        ],
        "foreign annotations",
        "came out changed",
    ),
    "chance": (
        [
            LINKS,
            "def process(self, d):",
            "    import random",
            "    d.links.append(Link(*d.mentions[:2], 'extra', random.random()))",
        ],
        "deterministic",
        "a second run differs",
    ),
    "the order of a set": (
        [
            LINKS,
            "def process(self, d):",
            "    d.links.append(Link(*d.mentions[:2], ''.join(set('abcdefghijkl'))))",
        ],
        "deterministic",
        "another process gives other results",
    ),
    "two words expected": (
        ["def process(self, d): d.tokens[1]"],
        "one-word documents",
        "IndexError",
    ),
}


@pytest.mark.parametrize(("body", "check", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_fails_its_check_first(edited_pack, body, check, message):
    failure = next(outcome for outcome in run_checks(edited_pack(body)) if outcome.problem)
    assert check in failure.check
    assert message in failure.problem


def test_an_annotation_that_inception_refuses_fails_validation(edited_pack):
    name = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"
    code = edited_pack([f"def process(self, d): d.annotate('{name}', 0, min(5, len(d.text)))"])
    problems = {outcome.check: outcome.problem for outcome in run_checks(code)}
    assert "INCEpTION would refuse" in problems["writes what passes validate"]


def test_the_command_and_the_helper_report_failures(edited_pack, cli):
    code = edited_pack(["requires = {'senses'}", "def process(self, d): pass"])
    result = cli("check-pack", code)
    assert result.status == 1
    assert "FAILED  is consistent" in result.out
    with pytest.raises(AssertionError, match=r"pipeline default is consistent: .*requires senses"):
        check_pack(code)


def test_an_honest_layer_of_its_own_passes(edited_pack):
    body = ["provides = {'senses'}", "def process(self, d): d.notes['senses'] = []"]
    outcomes = list(run_checks(edited_pack(body, first=True)))
    assert [outcome.problem for outcome in outcomes] == [None] * 9


def test_a_pack_that_is_not_installed_is_a_wrong_call(cli):
    result = cli("check-pack", "zz")
    assert (result.status, "install the pack first" in result.err) == (2, True)


@pytest.mark.parametrize("code", ["eu", "hr"])
def test_the_shipped_packs_pass(code):
    check_pack(code)
