"""How well a long form fits a short form."""
