"""Pipeline files: reading, writing, and building the annotators that they name."""

from __future__ import annotations

import inspect
import os
import pkgutil
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any

from coreframe.annotator import Annotator
from coreframe.errors import CoreframeError, UsageError, unknown
from coreframe.pack import LanguagePack

FORMAT_VERSION = 1
FILE_NAME = "pipeline.toml"
_SETTINGS = {"language": str, "description": str, "analyser": str, "singletons": bool}
_PACKAGE_PATH = re.compile(r"([A-Za-z_][\w.]+):(.+)")


def import_object(name: str) -> Any:
    """Import `module:attribute`."""
    try:
        return pkgutil.resolve_name(name)
    except Exception as error:
        raise UsageError(
            f"cannot import '{name}' ({type(error).__name__}: {error}); "
            "name it as module:Name, and install the package that has it"
        ) from error


@dataclass(frozen=True)
class Step:
    """An annotator's class, as `module:Class`, and its options as the file has them."""

    use: str
    options: Mapping[str, Any] = field(default_factory=dict)

    def build(self, folder: Path, **offered: object) -> Annotator:
        """Make the annotator. Of `offered`, it gets what its constructor has a parameter for."""
        parameters = self._parameters()
        options = {name: value for name, value in offered.items() if name in parameters}
        open_ended = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
        for name, value in self.options.items():
            if name not in parameters and not open_ended:
                raise unknown("option", name, parameters)
            if name in parameters:
                _check_type(name, value, parameters[name].default)
            options[name] = _locate(value, folder) if self._takes_path(name) else value
        try:
            annotator: Annotator = import_object(self.use)(**options)
        except (TypeError, ValueError) as error:
            raise UsageError(f"{error}; check its options") from error
        return annotator

    def moved(self, old_folder: Path, new_folder: Path) -> Step:
        """Return the step as a file in another folder must state it."""

        def move(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return [move(item) for item in value]
            if isinstance(value, str) and _PACKAGE_PATH.fullmatch(value):
                return value
            path = value if isinstance(value, Path) else old_folder / value
            return Path(os.path.relpath(path, new_folder)).as_posix()

        options = self.options.items()
        return Step(self.use, {k: move(v) if self._takes_path(k) else v for k, v in options})

    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        annotator_class = import_object(self.use)
        if not (isinstance(annotator_class, type) and issubclass(annotator_class, Annotator)):
            raise UsageError(f"'{self.use}' is not a subclass of coreframe.Annotator")
        return inspect.signature(annotator_class).parameters

    def _takes_path(self, option: str) -> bool:
        parameter = self._parameters().get(option)
        return parameter is not None and bool(re.search(r"\bPath\b", str(parameter.annotation)))


def _check_type(name: str, value: object, default: object) -> None:
    for kinds, wanted in ((bool, "true or false"), (int | float, "a number")):
        if isinstance(default, kinds):
            if not isinstance(value, kinds):
                raise UsageError(f"the option '{name}' must be {wanted}, not {value!r}")
            return


def _locate(value: Any, folder: Path) -> Any:
    if isinstance(value, list | tuple):
        return [_locate(item, folder) for item in value]
    if isinstance(value, str) and (inside := _PACKAGE_PATH.fullmatch(value)):
        path = Path(str(resources.files(import_object(inside[1])))) / inside[2]
    else:
        path = value if isinstance(value, Path) else folder / str(value)
    if not path.exists():
        raise UsageError(f"{path} does not exist; a path is relative to the pipeline file")
    return path


@dataclass(frozen=True)
class PipelineSpec:
    """The content of a pipeline file."""

    path: Path
    language: str
    steps: tuple[Step, ...]
    description: str = ""
    analyser: str = "none"
    singletons: bool = True
    models: Path | None = None
    """The analyser's model folder. It belongs to one machine, so no file states it."""

    def build(self, step: Step) -> Annotator:
        try:
            return step.build(self.path.parent, language=self.language)
        except CoreframeError as error:
            raise UsageError(f"{self.path}: annotator '{step.use}': {error}") from error

    def to_toml(self, folder: Path) -> str:
        import tomli_w

        content = {"version": FORMAT_VERSION} | {name: getattr(self, name) for name in _SETTINGS}
        steps = [step.moved(self.path.parent, folder) for step in self.steps]
        tables = [tomli_w.dumps({"use": step.use, **step.options}) for step in steps]
        if any(re.search(r"^\[", table, re.MULTILINE) for table in tables):
            return tomli_w.dumps(content | {"annotators": list(map(tomllib.loads, tables))})
        # tomli_w would put short tables inline, which is harder to edit.
        return "\n[[annotators]]\n".join([tomli_w.dumps(content), *tables])


def find_spec(pack: LanguagePack, pipeline: str | Path) -> PipelineSpec:
    """Read one of the pack's pipelines by name, or a user's file or folder."""
    path = Path(pipeline)
    if isinstance(pipeline, str) and pipeline in pack.pipeline_names():
        path = pack.pipelines / f"{pipeline}.toml"
    elif path.is_dir():
        path /= FILE_NAME
    if not path.is_file():
        raise unknown("pipeline", str(pipeline), [*pack.pipeline_names(), "a pipeline file"])
    spec = read_spec(path.resolve())
    if spec.language != pack.code:
        raise UsageError(
            f"{path} is for the language '{spec.language}', not '{pack.code}'; "
            "change --lang or the file's `language`"
        )
    return spec


def read_spec(path: Path) -> PipelineSpec:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return _spec_from(path, content)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UsageError(f"{path}: {error}; a pipeline file is TOML in UTF-8") from error
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from error


def _spec_from(path: Path, content: dict[str, Any]) -> PipelineSpec:
    version = content.pop("version", None)
    if version != FORMAT_VERSION:
        remedy = "upgrade coreframe" if version else f"add `version = {FORMAT_VERSION}` at the top"
        raise UsageError(f"this release reads pipeline files of version {FORMAT_VERSION}; {remedy}")
    tables = content.pop("annotators", None)
    if not isinstance(tables, list) or not tables:
        raise UsageError("there are no annotators; add an [[annotators]] table for each")
    for name, value in content.items():
        if name not in _SETTINGS:
            raise unknown("setting", name, [*_SETTINGS, "annotators"])
        if not isinstance(value, _SETTINGS[name]):
            raise UsageError(f"`{name}` must be of type {_SETTINGS[name].__name__}")
    if "language" not in content:
        raise UsageError('the language is missing; add `language = "CODE"` at the top')
    for number, table in enumerate(tables, 1):
        if not isinstance(table, dict) or not isinstance(table.get("use"), str):
            raise UsageError(f'annotator {number} has no class; add `use = "module:Class"`')
    steps = tuple(Step(table.pop("use"), table) for table in tables)
    return PipelineSpec(path=path, steps=steps, **content)
