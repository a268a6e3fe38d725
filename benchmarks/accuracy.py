"""Regenerate the tables of docs/accuracy.md: python benchmarks/accuracy.py DATA [NAME...]"""

import argparse
import re
from importlib import import_module
from pathlib import Path

from coreframe import write_atomically

PAGE = Path(__file__).parents[1] / "docs" / "accuracy.md"
MODULES = sorted(path.stem for path in Path(__file__).with_name("figures").glob("[!_]*.py"))


def with_table(page: str, id: str, table: str) -> str:
    """Replace what stands between `<!-- id -->` and the next `<!-- end -->`."""
    slot = re.search(rf"<!-- {re.escape(id)} -->\n(.*?)<!-- end -->", page, re.DOTALL)
    if slot is None:
        raise SystemExit(f"{PAGE} has no place for the table; add <!-- {id} --> and <!-- end -->")
    return f"{page[: slot.start(1)]}{table.strip()}\n{page[slot.end(1) :]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/development.md")
    parser.add_argument("names", nargs="*", help=f"only these, of: {', '.join(MODULES)}")
    args = parser.parse_args()
    for name in args.names or MODULES:
        for id, table in import_module(f"figures.{name}").tables(args.data).items():
            print(table, end="\n\n", flush=True)
            write_atomically(PAGE, with_table(PAGE.read_text("utf-8"), id, table).encode())


if __name__ == "__main__":
    main()
