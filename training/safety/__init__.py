"""The recipe of the safety gate's models."""
