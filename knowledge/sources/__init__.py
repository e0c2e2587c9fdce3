"""Readers for the files of facts and dialogues that a knowledge base is built from."""
