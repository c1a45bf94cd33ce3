"""Playing the sentences of card text that no key stands for."""
