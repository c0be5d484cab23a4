"""Senses, the SQLite file that holds them, import and export."""
