"""The small generator that ships with the package, and its ranker."""
