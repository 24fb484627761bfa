"""The default way to count."""
