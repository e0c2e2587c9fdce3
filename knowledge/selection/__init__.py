"""Choosing the facts that a reply may draw on."""
