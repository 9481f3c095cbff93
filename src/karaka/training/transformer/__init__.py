"""Training the default family."""
