"""Saved work: the result folder, what its files hold, and the baselines in the user's cache."""
