"""A campaign as data, as a picture of its land, and as a chronicle."""
