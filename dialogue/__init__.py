"""Turns, Japanese morphology, completion and safety."""
