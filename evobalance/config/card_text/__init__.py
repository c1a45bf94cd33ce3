"""Card text: the sentences in which a designer writes what a trait does."""
