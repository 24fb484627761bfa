"""The ways to count the candidates of a pass."""
