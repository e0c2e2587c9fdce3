"""Corpus readers and the recipes that train the shipped models."""
