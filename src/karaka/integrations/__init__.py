"""Thin layers that put the one labeler inside other tools."""
