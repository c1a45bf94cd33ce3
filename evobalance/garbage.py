"""The garbage collector's setting for our own processes. A program that imports us keeps its own."""

import gc


def collect_less_often() -> None:
    """Importing and compiling make millions of objects that stay, which the default would walk again and again."""
    gc.set_threshold(100_000)
