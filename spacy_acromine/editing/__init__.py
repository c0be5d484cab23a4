"""Writing short forms out, checking a manuscript, and listing its abbreviations."""
