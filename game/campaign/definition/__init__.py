"""The TOML file that says what a campaign may hold."""
