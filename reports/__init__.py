"""Shows a result; plays nothing and estimates nothing."""
