"""A battle in the window. `sitting` holds the match, `progress` paces it, and `screen` lays it out."""
