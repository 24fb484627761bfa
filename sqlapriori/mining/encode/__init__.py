"""Encode the lines as baskets of small integers. No user value is needed after this."""
