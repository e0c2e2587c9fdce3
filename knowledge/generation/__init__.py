"""Reply generators, which write drafts from a conversation and its facts."""
