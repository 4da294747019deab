"""The army builder, and the list of kept armies."""
