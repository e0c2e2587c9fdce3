"""The one gate that users' turns and generators' drafts pass."""
