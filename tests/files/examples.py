"""One clean scenario, roster and file of house rules, for the fake ruleset."""

import io

import openpyxl

SCENARIO = """\
format = 1
title = "Gué à l'aube"
ruleset = "skirmish"
table = [48, 36]
turn_limit = 20
limit_winner = "Boar"
briefing = \"\"\"
Hold the hill.
count = 3
\"\"\"

[rulings]
tie = "misses"

[zones]
hill = [20, 10, 8, 6]

[[side]]
name = "Lion"
zone = "hill"

[[side.squad]]
name = "Pikes"
count = 10
at = [20, 30]
facing = -90
ranks = 2
armour = "light"
weapon = "pike"

[[side.objective]]
slay = "Sir J. Doe"

[[side]]
name = "Boar"

[[side.squad]]
name = "Pikes"
count = 8

[[side.squad]]
name = "Sir J. Doe"
weapon = "battle-axe"
arrives = 2

[[side.objective]]
hold = "hill"
turns = 3
"""

ROWS = [
    ["name", "count", "armour", "weapon", "shield", "defence"],
    ["Fyrd", 14, "light", "sword", True, -1],
    ["Húscarls", 6, "plate", "battle-axe", False, None],
]
ROSTER = "name,count,armour,weapon,shield,defence\nFyrd,14,light,sword,true,-1\nHúscarls,6,plate,battle-axe,false,\n"

HOUSE_RULES = """\
[armour]
brigandine = "2"

[weapons.pike]
normal = 2

[weapons."Morning Star"]
Normal = 2
two-handed = "no"
"""


def workbook(rows, prepare=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    prepare(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
