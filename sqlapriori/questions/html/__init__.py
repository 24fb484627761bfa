"""Rows as HTML tables, for notebooks and the report."""
