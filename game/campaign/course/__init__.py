"""The rules of a campaign. Each takes a `World`, and changes its state or raises Refusal."""
