import json
import re
import subprocess
import sys
from pathlib import Path

import coreframe_eu
import pytest
from analysed import analysed, detected
from hypothesis import given
from hypothesis import strategies as st

from coreframe import UsageError, ud
from coreframe.transducers import Cascade, GrammarDetector, without_crossing
from coreframe.transducers.grammar import Grammar
from coreframe.transducers.tables import compile_table
from coreframe.transducers.transducer import MAX_WORDS

TAGS = "version 1\ntag N: upos=NOUN\ntag A: upos=ADJ\ntag V: upos=VERB\n"
SHIPPED = [ud.GRAMMAR, Path(coreframe_eu.__file__).with_name("mentions.grammar")]
DOGS = "big//ADJ/3/amod red//ADJ/3/amod dogs/dog/NOUN/4/nsubj/Plur chase//VERB/0/root"
DOGS += " cats/cat/NOUN/4/obj/Plur/MISC"


@pytest.fixture(scope="module")
def detector(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grammars")

    def make(rules, header=TAGS):
        path = folder / "test.grammar"
        path.write_text(header + rules, "utf-8")
        made = GrammarDetector(path)
        assert made.cascade.rule_names
        return made

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        yield make


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("mention M: [A]* @[N]", ["big red dogs", "cats"]),
        ("mention M all: [A]* @[N]", ["big red dogs", "red dogs", "dogs", "cats"]),
        ("mention M longest: [A|N] [A|N]", ["big red"]),
        ("mention M: [V] < [N] >", ["cats"]),
        ("mention M: < [N] > [V]", ["dogs"]),
        ("mention M: [!A !V]", ["dogs", "cats"]),
        ("phrase P: [A]+ @[N]\nmention M: [P first.A last.N] [V]", ["big red dogs chase"]),
        ("define D: [A] | [V]\nmention M: D @[N]", ["red dogs", "chase cats"]),
        ("mention M: [Dependent N] @[V]", ["big red dogs chase"]),
        ("candidate C: [A]\nmention M: [V]", ["chase"]),
        ("mention M: [N] [V]\nmention L: [V] [N]", ["dogs chase"]),
    ],
)
def test_rules(detector, rules, expected):
    assert detected(DOGS, detector(rules)) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("lemma=Dog|mouse", ["dogs"]),
        ("form~^r or entity=MISC", ["red", "cats"]),
        ("Number=Plur !deprel=obj", ["dogs"]),
        ("next.N|V", ["red", "dogs", "chase"]),
        ("previous.previous.A", ["dogs", "chase"]),
        ("governor.V governor=previous", ["cats"]),
        ("child.A", ["dogs"]),
    ],
)
def test_conditions(detector, condition, expected):
    assert detected(DOGS, detector(f"tag T: {condition}\nmention M: [T]")) == expected


def test_nothing_looks_past_the_sentence(detector):
    made = detector("tag T: next.N\nmention M: [A] [N] | [T]")
    assert detected("red//ADJ\ndogs//NOUN", made) == []


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("mention M: [Nope]", 5, "unknown tag or phrase 'Nope'"),
        ("mention M: [N]\n  ([A]\n\n  [V]", 8, "expected ')'"),
        ("mention M: N", 5, "goes in [ ]"),
        ("mention M:", 5, "expected a unit"),
        ("tag T: upos=NOUN\n  or upos=NUON", 6, "unknown upos 'NUON'"),
        ("tag T: colour=red", 5, "unknown attribute"),
        ("tag T: form~(", 5, "regular expression"),
        ("tag T: form=@absent.txt", 5, "cannot be read"),
        ("tag N: upos=X", 5, "is taken"),
        ("mention M widest: [N]", 5, "nested, longest, all"),
        ("mention M: [Dependent] [N]", 5, "marked @"),
        ("[N]", 5, "indent a line"),
    ],
)
def test_errors_name_file_and_line(detector, rules, line, words):
    with pytest.raises(UsageError, match=rf"test\.grammar, line {line}: .*{re.escape(words)}"):
        detector(rules)


@pytest.mark.parametrize("header", ["", "version 2\n"])
def test_version_is_checked(detector, header):
    with pytest.raises(UsageError, match=r"line 1: .*version 1"):
        detector("mention M: [Word]", header)


def test_windows_file_reads_alike(detector):
    made = detector("mention M: [A]*\r\n\t@[N] # note\r\n", "\ufeff" + TAGS.replace("\n", "\r\n"))
    assert detected(DOGS, made) == ["big red dogs", "cats"]


def test_matches_are_bounded(detector):
    found = detected("x//NOUN " * 250, detector("mention M longest: [N]+"))
    assert [text.count("x") for text in found] == [MAX_WORDS, MAX_WORDS, 50]


def test_paired_punctuation_stays(detector):
    source = '"//PUNCT red//ADJ "//PUNCT dogs//NOUN ,//PUNCT'
    assert detected(source, detector("mention M: [A] [] @[N] []")) == ['" red " dogs']


def test_longest_agrees_with_regular_expressions(detector):
    made = detector("mention M longest: [A]* [N]+ ([V] [N])?")
    tags = {"a": "ADJ", "n": "NOUN", "v": "VERB"}

    @given(st.text("anv", min_size=1, max_size=25))
    def check(letters):
        found = detected(" ".join(f"{letter}//{tags[letter]}" for letter in letters), made)
        assert [text.replace(" ", "") for text in found] == re.findall("a*n+(?:vn)?", letters)

    check()


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 5)), max_size=12))
def test_only_crossing_and_repeated_spans_are_dropped(spans):
    document = analysed("x " * 15)
    mentions = [document.mention(document.tokens[a : a + n]) for a, n in spans]
    expected = []
    for m in mentions:
        if all(
            m.end <= k.begin or k.end <= m.begin or m.contains(k) != k.contains(m) for k in expected
        ):
            expected.append(m)
    assert without_crossing(mentions) == expected


@pytest.mark.parametrize("path", SHIPPED, ids=["ud", "eu"])
def test_shipped_table_is_current(path):
    tables = json.loads(Path(f"{path}.json").read_bytes())["tables"]
    expressions = dict.fromkeys(rule.pattern.expression for rule in Grammar(path).rules)
    assert list(tables.values()) == [compile_table(expression) for expression in expressions]


def test_a_second_start_needs_no_pyfoma(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    own = tmp_path / "own.grammar"
    own.write_text(TAGS + "mention M: [N] [N]")
    Path(f"{own}.json").write_text("damaged")
    Cascade(own)
    script = (
        "import sys, pathlib; from coreframe.transducers import Cascade\n"
        "for name in sys.argv[1:]: Cascade(pathlib.Path(name))\n"
        "sys.exit('pyfoma' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, own, *SHIPPED]).returncode == 0
