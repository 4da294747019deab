"""Records: a battle written down as it goes, to be watched, resumed, verified and reported.

- The file: `format` says what a line holds; `writing` and `tape` append lines; `reading` and `checks` take them in.
- With no rules: `record` holds it; `narration`, `reel`, `pictures` and `exports` show it.
- With today's rules: `fitting`, `resuming`, `verifying` and `fighting`.
"""
