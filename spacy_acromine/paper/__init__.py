"""Okazaki and Ananiadou (2006) as printed: short forms, long forms and validation."""
