"""Files to a stream of documents or table rows. Slow libraries are imported at first use."""
