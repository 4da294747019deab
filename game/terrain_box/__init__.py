"""The terrain box: hills, rivers and houses that are laid on a table, and kept as an ordinary Tiled map.

A `landscape.Landscape` lists the `features` on a table; `countries` draws one from a seed. `laying` paints it on a
`board.Board` with the shipped tilesets, `writing` makes a map of that, and `reading` finds the features in it again.
`keeping` puts the map on the disk.
"""
