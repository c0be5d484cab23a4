"""Gold readers and scores."""
