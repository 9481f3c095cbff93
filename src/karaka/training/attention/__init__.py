"""Training the attention family."""
