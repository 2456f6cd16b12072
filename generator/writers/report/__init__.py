"""`report.html`: one offline page to review a model in."""

from req2uml.writers.report.page import render_report

__all__ = ["render_report"]
