"""Files to a stream of documents, with one small reader a format."""
