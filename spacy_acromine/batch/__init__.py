"""Annotating a corpus: the workers, and the formats that they write."""
