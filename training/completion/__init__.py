"""Training the judge that weighs each proposed completion."""
