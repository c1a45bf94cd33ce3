"""Numba reads NUMBA_BOUNDSCHECK once, so these run in a process of their own. They share it, and what it compiles."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from case_boards import ROOT, played
from result_checks import TIMEOUT

FILES = ("extremes.py", "test_invariants.py", "batches.py")


@pytest.mark.slow
def test_neither_the_fullest_tables_nor_any_rules_lead_out_of_bounds():
    played('player = [{}, {}]\nsteps = ["pass"]')  # warms the cache with unchecked code, which must not be used
    files = map(Path(__file__).with_name, FILES)
    command = [sys.executable, "-P", "-m", "pytest", "-q", "-rfp", "-p", "no:cacheprovider", *files]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=4 * TIMEOUT)
    assert done.returncode == 0, done.stdout[-9000:]
    passed = Counter(re.findall(r"^PASSED \S*?(\w+\.py)::", done.stdout, re.MULTILINE))
    assert passed.keys() == set(FILES)
    assert passed["extremes.py"] == 6
