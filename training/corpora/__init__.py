"""Readers for the public corpora, each laid out as its own repository is."""
