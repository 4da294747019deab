"""A large battle's steps, kept by columns and compressed. docs/records.md describes the bytes."""
