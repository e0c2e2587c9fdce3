"""What parts of speech show of a turn: its sentences, its noun phrases, and the options that it lists."""
