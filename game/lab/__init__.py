"""The laboratory: batches of battles, and the answers that they give.

- The work: a `study` has `running` feed a `fixture` to workers (`executors`, `cluster`), and gets back a `batch`.
- The answers, as plain data: `simulating`, `comparing` and `balancing`. `findings` types them.
  `sections` and `exports` lay them out.
- `quick_battle` draws armies from `army_lists`, and evens them out by fighting.
"""
