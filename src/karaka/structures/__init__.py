"""Span and tree algorithms, free of any network."""
