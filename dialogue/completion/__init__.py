"""Putting omitted words back into a turn."""
