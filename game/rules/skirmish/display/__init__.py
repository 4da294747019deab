"""What a player is shown: views, events, previews and odds."""
