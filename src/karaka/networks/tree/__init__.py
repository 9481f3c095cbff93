"""Li and Chang's "Semantic Role Labeling Using Recursive Neural Network" (2015)."""
