"""A battle as it is heard: the sounds, when each comes, and the speaker that plays them."""
