"""Numba reads NUMBA_BOUNDSCHECK once, so these run in a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from case_boards import ROOT, played
from result_checks import TIMEOUT


def with_bounds_checked(file):
    command = [sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:cacheprovider", Path(__file__).with_name(file)]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=3 * TIMEOUT)
    assert done.returncode == 0, done.stdout[-5000:]
    return done.stdout


@pytest.mark.slow
def test_the_fullest_tables_fit_the_arrays():
    played('player = [{}, {}]\nsteps = ["pass"]')  # warms the cache with unchecked code, which must not be used
    assert "6 passed" in with_bounds_checked("extremes.py")


@pytest.mark.slow
@pytest.mark.parametrize("file", ["test_invariants.py", "batches.py"])
def test_no_rules_lead_out_of_bounds(file):
    assert " passed" in with_bounds_checked(file)
