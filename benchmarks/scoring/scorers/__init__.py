"""Each scorer compares gold rows with the answers to them, in the same order."""
