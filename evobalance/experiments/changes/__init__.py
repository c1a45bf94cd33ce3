"""Experiments on changed rules: `compare`, `sweep` and `rebalance`."""
