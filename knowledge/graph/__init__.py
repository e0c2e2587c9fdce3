"""The graph of facts, and the stores that can hold it."""
