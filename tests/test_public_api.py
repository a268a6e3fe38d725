"""docs/api.md is the public API. The shipped packs keep to it, and the core knows neither."""

import ast
import re
from importlib import import_module, resources
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKS = {"eu": "coreframe_eu", "hr": "coreframe_hr"}


def documented():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    return {
        module: set(re.findall(r"`(\w+)", " ".join(re.findall(r"(?m)^\| (`.*?) \|", section))))
        for module, section in re.findall(r"(?ms)^## `([\w.]+)`$(.*?)(?=^## |\Z)", page)
    }


def names_taken_from_the_core(path):
    """By import, as an attribute of an imported module, or as `module:name` in a string."""
    text = path.read_text("utf-8")
    yield from re.findall(r"""["'](coreframe(?:\.\w+)*):(\w+)["']""", text)
    if path.suffix == ".py":
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.ImportFrom(module=str(module)) if module.split(".")[0] == "coreframe":
                    yield from ((module, alias.name) for alias in node.names)
                case ast.Import(names=aliases):
                    inner = (a.name for a in aliases if a.name.startswith("coreframe."))
                    yield from ((module, "*") for module in inner)
                case ast.Attribute(value=ast.Name(id="coreframe"), attr=name):
                    yield "coreframe", name


def files_of(folder):
    return [path for path in sorted(folder.rglob("*")) if path.suffix in (".py", ".toml", ".in")]


@pytest.mark.parametrize("module", documented())
def test_the_page_lists_exactly_what_a_module_exports(module):
    imported = import_module(module)
    assert documented()[module] == set(imported.__all__)
    assert all(hasattr(imported, name) for name in imported.__all__)


@pytest.mark.parametrize("folder", ["langpacks/eu", "langpacks/hr", "coreframe/authoring/template"])
def test_a_pack_uses_only_public_names(folder):
    public = documented()
    taken = {
        (path.name, module, name)
        for path in files_of(ROOT / folder)
        for module, name in names_taken_from_the_core(path)
    }
    assert taken
    assert {use for use in taken if use[2] not in public.get(use[1], ())} == set()


@pytest.mark.parametrize("code", PACKS)
def test_a_pack_reads_no_private_attribute_but_its_own(code):
    trees = (ast.parse(p.read_text("utf-8")) for p in (ROOT / "langpacks" / code).rglob("*.py"))
    read, own = set(), {"_replace", "_asdict", "_fields", "_make"}
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Load()) if re.match("_[^_]", name):
                read.add(name)
            case ast.Attribute(attr=name) | ast.FunctionDef(name=name) | ast.Name(id=name):
                own.add(name)
    assert read - own == set()


@pytest.mark.parametrize(
    ("folder", "allowed"), [("coreframe", ""), *((f"langpacks/{c}", p) for c, p in PACKS.items())]
)
def test_only_a_pack_itself_names_its_package(folder, allowed):
    others = [package for package in PACKS.values() if package != allowed]
    for path in files_of(ROOT / folder):
        assert not [name for name in others if name in path.read_text("utf-8")], path


@pytest.mark.parametrize("package", ["coreframe", *PACKS.values()])
def test_the_packages_declare_their_types(package):
    assert resources.files(package).joinpath("py.typed").is_file()
