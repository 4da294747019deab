"""The simultaneous turn as a Battle: the ordinary Python round the compiled table (T6 to T9).

A ruleset on this turn extends `battle.SquadBattle` and `rules.SquadRules`. `barsoom` is the shortest example.
"""
