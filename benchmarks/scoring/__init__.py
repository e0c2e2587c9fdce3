"""The scorers of the figures on public corpora, and the builders of their gold files."""
