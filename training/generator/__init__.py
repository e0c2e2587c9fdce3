"""Training of the built-in reply generator."""
