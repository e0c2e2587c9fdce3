"""Reading a turn in the light of what a bot knows: its vocabulary proposes readings, and its classifier chooses."""
