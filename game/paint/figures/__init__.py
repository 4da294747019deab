"""Pieces as pictures: their bases, badges and miniatures."""
