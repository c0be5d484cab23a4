"""Sites, and how well a long form fits a short form there."""
