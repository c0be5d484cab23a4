"""Bytes, tables and documents in; atomic files and tables out."""
