"""Reply generators, and the filter and ranker that every reply passes."""
