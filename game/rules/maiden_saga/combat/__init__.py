"""Pools, throws, and what comes of them."""
