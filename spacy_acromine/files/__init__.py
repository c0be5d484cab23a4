"""Opening inputs, writing outputs atomically, tables, and the error type."""
