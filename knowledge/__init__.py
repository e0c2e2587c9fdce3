"""Graph stores, the prototype index, fact selection and reply generation."""
