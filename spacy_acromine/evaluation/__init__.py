"""Gold readers, scores, and training the learned scorer."""
