"""Packs that pip really installs, and that are wrong in each way that discovery knows."""

SETUP = """
coreframe new-pack aa aa; coreframe new-pack bb bb; coreframe new-pack cc cc
coreframe new-pack dd dd; coreframe new-pack ok ok
echo 'import a_missing_library' >> aa/coreframe_aa/__init__.py
perl -pi -e 's/api=\\d+/api=99/' bb/coreframe_bb/__init__.py
perl -pi -e 's/"cc"/"eu"/' cc/pyproject.toml cc/coreframe_cc/__init__.py
echo 'pack = None' >> dd/coreframe_dd/__init__.py
python -m pip install ./aa ./bb ./cc ./dd ./ok
"""
MESSAGES = {
    "aa": "the pack 'aa' of coreframe-aa fails to import (ModuleNotFoundError",
    "bb": "the pack 'bb' of coreframe-bb targets API version 99",
    "dd": "the pack 'dd' of coreframe-dd is not a coreframe.LanguagePack",
}


def test_each_broken_pack_is_named_and_the_others_keep_working(shell):
    shell(SETUP)
    listing = shell("coreframe packs")
    assert "coreframe-cc is ignored: coreframe-uima already has that language" in listing.stderr
    working = [line.split()[0] for line in listing.stdout.splitlines() if line[:1].strip()]
    assert {"eu", "hr", "ok"} <= set(working)
    assert "Basque  (coreframe-uima)" in listing.stdout
    example = "ok/coreframe_ok/example.conllu"
    for code, message in MESSAGES.items():
        assert message in listing.stderr
        assert code not in working
        assert message in shell(f"coreframe run --lang {code} {example}", status=2).stderr
    assert MESSAGES["aa"] in shell("coreframe check-pack aa", status=1).stdout
    healthy = shell(f"coreframe run --lang ok {example}")
    assert "Nora Lind" in healthy.stdout
    assert "coreframe-aa" not in healthy.stderr
