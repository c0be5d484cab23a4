"""Annotated documents as JSONL, tables and DocBin; HTML pages and plots."""
