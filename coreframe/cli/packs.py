import argparse

from coreframe.cli.options import say
from coreframe.errors import UsageError
from coreframe.preprocessing import analysers_of
from coreframe.registry import PackEntry, pack_entries
from coreframe.spec import find_spec


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "To change a pipeline, copy its file from the folder shown and pass --pipeline FILE."
    )


def run(args: argparse.Namespace) -> int:
    for entry in pack_entries():
        try:
            print(_describe(entry))
        except UsageError as error:
            say(f"warning: {error}")
    return 0


def _describe(entry: PackEntry) -> str:
    pack = entry.load()
    names = pack.pipeline_names()
    width = max(map(len, names), default=0)
    lines = [
        f"{pack.code}  {pack.name}  ({entry.distribution})",
        f"  analysers: {', '.join(analysers_of(pack))}",
        f"  pipelines, in {pack.pipelines}:",
        *(f"    {name:<{width}}  {find_spec(pack, name).description}" for name in names),
    ]
    if pack.lexicons:
        lines.append(f"  lexicons: {', '.join(pack.lexicons)}")
    return "\n".join(lines)
