"""Replies from chat models, in this process or behind a server."""
