"""Queries and synonym files for search engines."""
