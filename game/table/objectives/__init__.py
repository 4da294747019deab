"""How the computer plays for the terms of victory (T12, T13). The fighting itself is each ruleset's."""
