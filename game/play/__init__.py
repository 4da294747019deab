"""Playing a battle: Match, the one door for every order, and the computer players."""
