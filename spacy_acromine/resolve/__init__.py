"""Text and a dictionary to mentions: definitions, later mentions, inference, expansion."""
