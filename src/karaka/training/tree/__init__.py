"""Training the tree family."""
