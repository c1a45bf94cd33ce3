"""Which games answer a question."""
