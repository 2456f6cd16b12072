"""Blocks to requirements."""
