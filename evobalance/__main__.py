"""`python -m evobalance` is the `evobalance` command."""

from evobalance.cli.main import main

main()
