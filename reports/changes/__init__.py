"""What the pages of `compare`, `sweep` and `rebalance` are made from."""
