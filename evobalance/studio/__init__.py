"""The studio: a local server, and its page for writing, playing and trying cards."""
