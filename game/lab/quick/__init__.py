"""Quick Battle: `battle` draws one from `army_lists`, `fields` and `terms`, and evens it out by fighting."""
