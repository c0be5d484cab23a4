"""Candidate trees, measures, validation, senses, and the steps of a mining run."""
