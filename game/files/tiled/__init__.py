"""Maps saved by the Tiled editor.

`trees` and `from_json` give any file as XML; `normalising` mends it; `parsing` has pytmx read it into a `model.Map`;
`survey` makes a Terrain of that. The picture is painted from the same Map.
"""
