"""Finding the names that a bot knows in what a user typed."""
