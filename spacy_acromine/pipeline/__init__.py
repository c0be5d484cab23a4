"""The spaCy components, extensions and registered functions."""
