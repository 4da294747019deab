"""A battle in the window. `match_worker` holds the match, `progress` paces it, and `screen` lays it out."""
