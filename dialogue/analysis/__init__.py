"""Predicate-argument analysis by a network."""
