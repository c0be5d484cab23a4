"""The layout of a dictionary file. docs/dictionary.md describes it."""

import zlib

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"ACRO")

TABLES = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE senses (
    id INTEGER PRIMARY KEY,
    short_key TEXT NOT NULL,
    short_form TEXT NOT NULL,
    long_form TEXT NOT NULL,
    count INTEGER NOT NULL,
    score REAL NOT NULL,
    kind TEXT NOT NULL,
    variants TEXT
);
CREATE INDEX senses_by_short_key ON senses (short_key);
CREATE TABLE long_keys (
    checksum INTEGER NOT NULL, sense INTEGER NOT NULL, PRIMARY KEY (checksum, sense)
) WITHOUT ROWID;
CREATE TABLE profiles (sense INTEGER PRIMARY KEY, items BLOB NOT NULL);
CREATE TABLE words (id INTEGER PRIMARY KEY, word TEXT NOT NULL);
CREATE TABLE evidence (short_key TEXT PRIMARY KEY, sites INTEGER NOT NULL, nodes TEXT NOT NULL);
"""

# A profile item is a little-endian 32-bit number: the word's id above a byte of weight.
PROFILE_ITEM = "<u4"
WEIGHT_BITS = 8


def long_key_checksum(long_key: str) -> int:
    """Stand in for a long form's key in the index, at a fraction of its size."""
    return zlib.crc32(long_key.replace(" ", "").encode()) >> 1
