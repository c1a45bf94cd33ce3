"""Fills the cache of compiled code before the tests, whose processes would otherwise each compile all of it."""

from case_boards import played

from evobalance.garbage import collect_less_often
from evobalance.running.compiling import PARTS, compile_side_by_side
from evobalance.running.pool import usable_cores

if __name__ == "__main__":
    collect_less_often()
    compile_side_by_side(PARTS, usable_cores())
    played('phase = "feeding"\nplayer = [{ animals.A.traits = ["running"] }, {}]\nsteps = ["pass"]')
