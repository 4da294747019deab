"""A campaign in the window: `screen` has its pages, and `opening` leads to it."""
