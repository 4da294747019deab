"""The laboratory: batches of battles, and the answers that they give.

- The work: a `study` has `running` feed a `fixture` to the `workers`, and gets back a `batch`.
- The answers, as plain data: `simulating`, `comparing` and `balancing`. `findings` types them.
  `sections` and `exports` lay them out.
- `quick` draws a Quick Battle.
"""
