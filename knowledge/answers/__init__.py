"""Answers that are copied from the builder's tables and facts, or from common sense, and never generated."""
