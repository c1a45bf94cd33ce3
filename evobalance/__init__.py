"""A Monte Carlo balance simulator for Evolution: The Origin of Species."""
