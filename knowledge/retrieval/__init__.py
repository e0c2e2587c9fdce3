"""Finding prototype dialogues with Lucene."""
