"""The model file: a NumPy `.npz` archive of plain arrays with a JSON header. It holds no code."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from coreframe.errors import UsageError
from coreframe.files import atomic_write
from coreframe.learning.calibration import Calibration, Reliability
from coreframe.learning.lexical import LexicalScorer
from coreframe.learning.network import Network
from coreframe.learning.svm import SupportVectorMachine
from coreframe.learning.trees import BoostedTrees

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
_FORMAT = 1
_TYPES = (BoostedTrees, Calibration, LexicalScorer, Network, Reliability, SupportVectorMachine)
_SCORERS: dict[str, Any] = {scorer.__name__: scorer for scorer in _TYPES}
_REMEDY = "make a new one with `coreframe train`"


def save_model(path: Path, kind: str, version: int, parts: Mapping[str, Any]) -> None:
    """Write scorers, arrays and JSON values, nested at will. Equal models give equal bytes.

    Raise `version` whenever the meaning of a feature changes.
    """
    arrays: dict[str, Any] = {}

    def encode(value: Any) -> dict[str, Any]:
        if isinstance(value, np.ndarray):
            arrays[name := f"array{len(arrays)}"] = value
            return {"$array": name}
        if type(value) not in _TYPES:
            raise TypeError(f"a model file cannot hold {type(value).__name__}")
        values = {field.name: getattr(value, field.name) for field in fields(value)}
        return {"$scorer": type(value).__name__, **values}

    header = {"format": _FORMAT, "kind": kind, "version": version}
    texts = {"header": json.dumps(header), "parts": json.dumps(dict(parts), default=encode)}
    arrays |= {name: np.frombuffer(text.encode(), np.uint8) for name, text in texts.items()}
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")  # Unlike numpy.savez, this carries no date.
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                np.save(member, array, allow_pickle=False)


def load_model(
    path: Path, kind: str, version: int, upgrades: Mapping[int, Upgrade] | None = None
) -> dict[str, Any]:
    """Return the parts that `save_model` wrote, after checking the kind and the version.

    `upgrades` maps each older version to what turns its parts into those of `version`.
    """
    readers: dict[int, Upgrade] = {**(upgrades or {}), version: dict}

    def decode(value: dict[str, Any]) -> Any:
        if "$array" in value:
            return archive[value["$array"]]
        return _SCORERS[value.pop("$scorer")](**value) if "$scorer" in value else value

    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["kind"] != kind:
                raise UsageError(f"{path} is a '{header['kind']}' model, not a '{kind}' model")
            if header["format"] != _FORMAT or header["version"] not in readers:
                raise UsageError(
                    f"{path} has version {header['format']}.{header['version']}, and this "
                    f"release reads {_FORMAT}.{version}; {_REMEDY}"
                )
            parts = json.loads(archive["parts"].tobytes(), object_hook=decode)
            return readers[header["version"]](parts)
    except OSError as error:
        raise UsageError(f"cannot read the model {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise UsageError(f"{path} is damaged or is not a model file; {_REMEDY}") from error
