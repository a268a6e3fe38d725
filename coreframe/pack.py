"""What a language pack declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

API_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class LanguagePack:
    """The object behind an entry point of the group `coreframe.langpacks`.

    Code is named as `module:attribute`, so that listing the packs imports none of it.
    """

    api: int
    """The API version that the pack was written for. Write the number itself."""
    code: str
    name: str
    pipelines: Path
    """A folder of pipeline files, `default.toml` among them."""
    analysers: Mapping[str, str] = field(default_factory=dict)
    """The pack's own analysers by name. Every pack can also use `stanza`."""
    recogniser: str | None = None
    """The annotator that supplies named entities where the analyser has none."""
    encoding: str | None = None
    """The code page of text files that are not Unicode."""
    typesystems: Sequence[Path] = ()
    """Descriptors of the pack's own UIMA types."""
    lexicons: Mapping[str, str] = field(default_factory=dict)
    """Builders by name. Each is called as `build(sources: Sequence[Path], output: Path)`."""
    example: Path | None = None
    """A short text or parsed CoNLL-U file for `check-pack`."""

    def pipeline_names(self) -> list[str]:
        return sorted(path.stem for path in self.pipelines.glob("*.toml"))
