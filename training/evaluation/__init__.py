"""Reports on a bot builder's own dialogues."""
