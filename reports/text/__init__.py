"""Numbers, names and findings in plain sentences."""
