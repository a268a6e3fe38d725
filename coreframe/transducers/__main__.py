"""`python -m coreframe.transducers GRAMMAR...` writes each grammar's compiled table beside it."""

import argparse
import sys
from pathlib import Path

from coreframe.errors import CoreframeError
from coreframe.transducers.cascade import Cascade

parser = argparse.ArgumentParser(prog="python -m coreframe.transducers", description=__doc__)
parser.add_argument("grammars", nargs="+", type=Path, metavar="GRAMMAR")
try:
    for grammar in parser.parse_args().grammars:
        print(Cascade(grammar).save())
except CoreframeError as error:
    sys.exit(str(error))
