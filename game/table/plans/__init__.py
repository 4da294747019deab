"""What a squad is there for, and how the computer carries that out. One set of rules serves every ruleset."""
