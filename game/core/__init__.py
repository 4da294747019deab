"""The vocabulary that rules, files, players and screens share. It imports nothing else of ours."""
