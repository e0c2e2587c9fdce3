"""Building a knowledge base from its source files."""
