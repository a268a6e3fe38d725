import pytest
from marked import marked, words_of

import coreframe
from coreframe import InputError

TEXT = "Čačak i Đurđa\r\n„Žuti” c\u030c\u00a0"


def read(tmp_path, content, name="a.txt", **options):
    (tmp_path / name).write_bytes(content)
    return list(coreframe.read(tmp_path / name, **options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_as_it_is_without_its_bom(tmp_path, encoding):
    [document] = read(tmp_path, TEXT.encode(encoding), code_page="cp1250")
    assert document.text == TEXT


@pytest.mark.parametrize(
    ("text", "encoding", "options"),
    [
        ("Đurđa č", "cp1250", {"code_page": "cp1250"}),
        ("Iruñea €", "cp1252", {"code_page": "cp1252"}),
        ("Šibenik", "iso-8859-2", {"code_page": "cp1250", "encoding": "iso-8859-2"}),
        ("Šibenik", "utf-16-le", {"encoding": "utf-16-le"}),
        ("", "utf-8", {}),
        ("", "utf-8-sig", {}),
    ],
)
def test_code_pages_and_stated_encodings(tmp_path, text, encoding, options):
    assert read(tmp_path, text.encode(encoding), **options)[0].text == text


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Đurđa".encode("cp1250"), {}),
        ("Đurđa".encode("cp1250"), {"encoding": "utf-8", "code_page": "cp1250"}),
        ("Zagreb".encode("utf-16-le"), {"code_page": "cp1250"}),
        (b"a\x81b", {"code_page": "cp1250"}),
    ],
)
def test_an_unknown_encoding_is_never_guessed(tmp_path, content, options):
    with pytest.raises(InputError, match=r"a\.txt: .*--encoding"):
        read(tmp_path, content, **options)


@pytest.mark.parametrize("name", ["a.conllu", "a.conll", "a.jsonl"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_formats_as_windows_saves_them(tmp_path, name, encoding, newline):
    clean = tmp_path / "clean" / name
    coreframe.write([marked("[1 Đurđa] i [1 ona]", id) for id in ("čas", "žir")], clean)
    content = ("\n" + clean.read_text("utf-8") + "\n\n").replace("\n", newline).encode(encoding)
    documents = read(tmp_path, content, name.upper(), code_page="cp1250")
    assert [document.id for document in documents] == ["čas", "žir"]
    assert [words_of(document) for document in documents] == [[["Đurđa", "ona"]]] * 2


def test_a_damaged_gzip_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.conllu\.gz: the gzip file is damaged"):
        read(tmp_path, b"not gzip", "a.conllu.gz")
