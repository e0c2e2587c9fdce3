"""Turns, Japanese morphology, predicate-argument analysis and completion."""
