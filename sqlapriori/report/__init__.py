"""A result as a report: one HTML file that works offline."""

from sqlapriori.report.page import write_report

__all__ = ["write_report"]
