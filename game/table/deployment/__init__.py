"""Where the armies stand as a battle opens. `setting_out` is the way in."""
