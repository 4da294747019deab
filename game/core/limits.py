"""Limits on input, set above what anyone brings."""

MAX_FIGURES = 50_000
MAX_TABLE_INCHES = 2_000
MAX_PICTURE_PIXELS = 16_384
MAX_TURNS = 10_000
MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_BYTES = 2**30
# The largest whole number that every JSON reader keeps exactly.
MAX_SEED = 2**53 - 1
