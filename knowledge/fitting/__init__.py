"""The reply filter's checks of a draft's sense, which read its words against the user's."""
