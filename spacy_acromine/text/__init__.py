"""A text as plain strings: its clean view, sentences, brackets, passages and short forms."""
