"""The tree family as it runs, free of PyTorch: Li and Chang's recursive network."""
