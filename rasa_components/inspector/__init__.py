"""A page that shows what gyokan did with each turn."""
