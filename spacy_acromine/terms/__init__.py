"""Term candidates and termhood measures."""
