import os
import subprocess
import sys

WATCH = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
"""
TREES = """
import numpy as np
from coreframe.learning import BoostedTrees

rows = np.arange(200, dtype=np.float32)[:, None]
BoostedTrees.fit(rows, rows[:, 0] > 99).score(rows)
"""


def test_telemetry_is_off_for_scorers_used_without_the_bundled_analyser():
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", WATCH + TREES]
    assert subprocess.check_output(command, env=environment, text=True).strip() == "1"
