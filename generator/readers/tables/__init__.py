"""Rows to requirements."""
