"""A long run on two replicas, with each dependency killed on the way."""
