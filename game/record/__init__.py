"""Records: a battle written down as it goes, to be watched, resumed, verified and reported.

- The file: `format` says what a line holds; `writing` and `appending` add lines; `reading` and `checks` take them in.
- With no rules: `record` holds it; `narration`, `timeline`, `pictures` and `exports` show it.
- With today's rules: `migration`, `resuming`, `verifying` and `fighting`.
"""
