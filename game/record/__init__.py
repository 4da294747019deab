"""Records: a battle written down as it goes, to be watched, resumed, verified and reported."""
