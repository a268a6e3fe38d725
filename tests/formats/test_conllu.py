import gzip

import pytest
from marked import conllu, marked, words_of

import coreframe
from coreframe import Chain, InputError, Kind, Mention

CORPUS = """\
# newdoc id = first
# global.Entity = eid-etype-head-other
# sent_id = 1
# text = Ana del Río vino, sola.
1 Ana Ana PROPN _ _ 5 nsubj 5:nsubj Entity=(e1[1/2]-person-1-note:a
2-3 del _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case _ _
3 el el DET _ _ 4 det _ _
4 Río Río PROPN _ _ 1 nmod _ Entity=(e2-place-1)e1[1/2])
5 vino venir VERB v Mood=Ind 0 root _ SpaceAfter=No|Mine=kept
6 , , PUNCT _ _ 7 punct _ _
7 sola solo ADJ _ _ 5 advcl _ Entity=(e1[2/2]-person-1-note:a)|SpaceAfter=No
8 . . PUNCT _ _ 5 punct _ _

# sent_id = 2
0.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e1-person-1)
1 Vio ver VERB _ _ 0 root _ _
2 Ambos ambos PROPN _ _ 1 obj _ Entity=(e3--1)|SplitAnte=e1<e3,e2<e3

# newdoc id = second
1 Ivo Ivo PROPN _ _ 0 root _ Entity=(e4-person-1)

"""
CORPUS = "".join(
    line if line.startswith("#") else line.replace(" ", "\t") for line in CORPUS.splitlines(True)
)


def read(tmp_path, content):
    (tmp_path / "in.conllu").write_text(content, encoding="utf-8")
    return list(coreframe.read(tmp_path / "in.conllu"))


def written(tmp_path, documents):
    coreframe.write(documents, tmp_path / "out.conllu", force=True)
    return (tmp_path / "out.conllu").read_text("utf-8")


def test_what_corefud_has_is_read(tmp_path):
    first, second = read(tmp_path, CORPUS)
    assert (first.id, second.id) == ("first", "second")
    assert first.text == "Ana del Río vino, sola. Vio Ambos"
    assert [(t.text, first.text[t.begin : t.end]) for t in first.tokens[1:3]] == [
        ("de", "d"),
        ("el", "el"),
    ]
    assert words_of(first) == [["Ana del Río vino, sola", ""], ["Río"], ["Ambos"]]
    assert first.tokens[0].head is first.tokens[4]


def test_it_comes_back_whole_also_through_xmi(tmp_path):
    assert written(tmp_path, read(tmp_path, CORPUS)) == CORPUS
    coreframe.write(read(tmp_path, CORPUS), f"{tmp_path}/xmi/")
    assert written(tmp_path, coreframe.read(tmp_path / "xmi")) == CORPUS


@pytest.mark.parametrize("name", ["en_litbank", "es_ancora", "ru_rucor"])
def test_the_corefud_files_come_back_whole(tmp_path, shared, name):
    path = shared / "data" / "corefud" / f"{name}-dev.conllu.gz"
    assert written(tmp_path, coreframe.read(path)) == gzip.decompress(path.read_bytes()).decode()


def test_replace_removes_what_pointed_at_the_old_entities(tmp_path, toy):
    first, _ = read(tmp_path, CORPUS)
    output = written(tmp_path, coreframe.load("toy")(first, existing="replace"))
    assert "SplitAnte" not in output and "Entity=" not in output
    assert "Mine=kept" in output and "0.1\t" in output


def test_extend_keeps_a_singleton_that_something_points_at(tmp_path, toy):
    cells = [("Ana", "(e1)"), ("she", "(e1)"), ("Ana", "(e2)|Bridge=e1<e2")]
    rows = " / ".join(f"{word} _ _ _ _ _ _ _ Entity={entity}" for word, entity in cells)
    [document] = read(tmp_path, conllu(rows))
    assert "Bridge=e1<e2" in written(tmp_path, coreframe.load("toy")(document, existing="extend"))


def test_only_columns_that_are_empty_throughout_get_filled(tmp_path, toy):
    [document] = read(tmp_path, conllu("Ana mine _ NE / sleeps"))
    output = written(tmp_path, coreframe.load("toy")(document))
    assert output == conllu("Ana mine PROPN NE / sleeps _ X")


def test_udapi_reads_new_chains_and_a_dropped_subject(tmp_path, toy):
    udapi = pytest.importorskip("udapi")
    document = coreframe.load("toy")(marked("Ana saw Ivo. left Ana."))
    verb = document.tokens[4]
    document.chains[0].mentions.insert(1, Mention(13, 13, "", head=verb, kind=Kind.ZERO))
    document.chains.append(Chain([document.mention(document.tokens[:3])] * 1, name="a (b)-c|d"))
    output = written(tmp_path, document)
    theirs = udapi.Document()
    theirs.from_conllu_string(output)
    chains = [[[w.form for w in m.words] for m in e.mentions] for e in theirs.coref_entities]
    assert sorted(chains) == [[["Ana"], ["_"], ["Ana"]], [["Ana", "saw", "Ivo"]]]
    assert "0.1\t_\t_\tPRON\t_\t_\t_\t_\t1:nsubj" in output
    assert "name:Ana" in output and "score:0.800,source:same_word" in output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("e1[1/2])\n", "\n", "line 5: a mention of 'e1.1/2.' is never closed"),
        ("(e2-place-1)", "e2)", "line 9: 'e2.' closes a mention that is not open"),
        ("(e1[2/2]-", "(e1[3/2]-", "line 12: the mention .* lacks a part"),
        ("(e4-person-1)", "e4", "line 21: cannot read 'e4'"),
        ("\t5\tnsubj", "\t50\tnsubj", "line 5: the HEAD is '50'"),
        ("6\t,", "7\t,", "line 11: the ID is '7' where word 6 is due"),
        ("2-3", "2-30", "line 13: the sentence lacks word rows"),
        ("1\tVio\t", "1 Vio ", "line 17: CoNLL-U has 10 columns"),
    ],
)
def test_an_error_names_the_file_and_the_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"in\.conllu: {message}"):
        read(tmp_path, CORPUS.replace(old, new, 1))
