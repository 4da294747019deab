"""Moving bases. `phase` calls `planning`, then `squad` for each step, which calls `figure` and `stride`."""
