"""Training of the predicate-argument analyser."""
