"""The time of every way to use gyokan, on small and on large input."""
