"""Turn a corpus's `ZeroSubject` labels into empty nodes, which `coreframe evaluate` can score."""

import argparse
from pathlib import Path

import coreframe
from coreframe_hr.zeros import add_labelled_zeros

parser = argparse.ArgumentParser("python -m coreframe_hr.zeros", description=__doc__)
parser.add_argument("corpus", type=Path, help="CoNLL-U with ZeroSubject in its MISC column")
parser.add_argument("output", type=Path)
args = parser.parse_args()
try:
    keys = list(coreframe.read(args.corpus))
    for key in keys:
        add_labelled_zeros(key)
    coreframe.write(keys, args.output)
except coreframe.CoreframeError as error:
    parser.exit(1, f"error: {error}\n")
