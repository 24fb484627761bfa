"""What can be asked of a stored result, and the ways its rows get out."""
