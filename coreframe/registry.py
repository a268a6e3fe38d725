"""Finds language packs through entry points, and imports only those asked for."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

import entrypoints

from coreframe.errors import UsageError, unknown
from coreframe.pack import API_VERSION, LanguagePack

GROUP = "coreframe.langpacks"
_OWN_DISTRIBUTION = "coreframe_uima"


@dataclass(frozen=True)
class PackEntry:
    """An installed pack, not yet imported."""

    code: str
    distribution: str
    entry_point: entrypoints.EntryPoint
    taken_by: str | None
    """The distribution that has the language, if it is another."""

    @property
    def label(self) -> str:
        return f"the pack '{self.code}' of {self.distribution}"

    def load(self) -> LanguagePack:
        remedy = f"mend it, or run: pip uninstall {self.distribution}"
        if self.taken_by:
            raise UsageError(
                f"{self.label} is ignored: {self.taken_by} already has that language; "
                f"give it another code, or run: pip uninstall {self.distribution}"
            )
        try:
            pack = self.entry_point.load()
        except (Exception, SystemExit) as error:
            raise UsageError(
                f"{self.label} fails to import ({type(error).__name__}: {error}); {remedy}"
            ) from error
        if not isinstance(pack, LanguagePack):
            raise UsageError(f"{self.label} is not a coreframe.LanguagePack; {remedy}")
        if pack.api != API_VERSION:
            raise UsageError(
                f"{self.label} targets API version {pack.api}, and this coreframe has version "
                f"{API_VERSION}; install a release of the pack that matches"
            )
        if pack.code != self.code:
            raise UsageError(f"{self.label} declares the code '{pack.code}'; {remedy}")
        return pack


def pack_entries() -> list[PackEntry]:
    """List the installed packs. Of two for one language ours wins, and else the first by name."""
    found: dict[tuple[str, str], entrypoints.EntryPoint] = {}
    for point in entrypoints.get_group_all(GROUP):
        found.setdefault((point.name, point.distro.name if point.distro else "?"), point)
    owners: dict[str, str] = {}
    entries = []
    for code, name in sorted(found, key=lambda key: (key[0], key[1] != _OWN_DISTRIBUTION, key[1])):
        distribution = name.replace("_", "-")
        entries.append(PackEntry(code, distribution, found[code, name], owners.get(code)))
        owners.setdefault(code, distribution)
    return entries


def find_pack(code: str) -> LanguagePack:
    entries = pack_entries()
    claims = [entry for entry in entries if entry.code == code]
    if not claims:
        raise unknown("language", code, dict.fromkeys(entry.code for entry in entries))
    for rival in claims[1:]:
        logging.getLogger("coreframe").warning(
            "%s is ignored: %s already has that language", rival.label, rival.taken_by
        )
    return claims[0].load()


def packs_holding(modules: Iterable[str]) -> list[LanguagePack]:
    """Return the packs to whose packages these modules belong."""
    packages = {module.partition(".")[0] for module in modules}
    return [
        entry.load()
        for entry in pack_entries()
        if not entry.taken_by and entry.entry_point.module_name.partition(".")[0] in packages
    ]
