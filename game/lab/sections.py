"""Findings in words and tables, which the terminal and the report each lay out in their own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.core.words.text import counted
from game.lab.findings import (
    Balance,
    BattleRow,
    Comparison,
    CountTried,
    Findings,
    Shift,
    Simulation,
    Variant,
    difference_of,
)
from game.lab.quoting import command_line
from game.lab.statistics import wilson


@dataclass(frozen=True)
class Tabulation:
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1
    """How many columns, from the left, hold words. The rest hold figures."""


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str] = ()
    table: Tabulation | None = None
    command: str | None = None


def subtitle(findings: Findings) -> str:
    """What was fought, by whom, and with which seed."""
    sides = zip(findings["sides"], findings["players"], strict=True)
    settings = f", with {', '.join(findings['settings'])}" if findings["settings"] else ""
    each = " of each variant" if "variants" in findings else ""
    stopped = " before it was stopped" if findings["interrupted"] else ""
    return (
        f"{' against '.join(f'{side} ({player})' for side, player in sides)}{settings}. "
        f"{counted(findings['battles'], 'battle')}{each}{stopped}, under {findings['ruleset']}, "
        f"from seed {findings['seed']}, in {findings['seconds']:,.1f} s."
    )


def simulation(findings: Simulation) -> Iterator[Section]:
    battles, turns = findings["battles"], findings["turns"]
    results = [(f"Won by {side}", findings["wins"][side], findings["interval"][side]) for side in findings["sides"]]
    results.append(("Drawn", findings["draws"], findings["draw_interval"]))
    rows = [(name, f"{count:,}", f"{count / battles:.1%}", _span(interval)) for name, count, interval in results]
    yield Section("Who wins", [_favourite(findings)], Tabulation(("", "battles", "share", "95% interval"), rows))
    endings = ", ".join(f"{reason} {count:,}" for reason, count in findings["reasons"].items())
    length = f"A battle lasts {turns['mean']:.1f} turns on average, from {turns['least']:,} to {turns['most']:,}."
    yield Section("Length", [length, f"How they ended: {endings}.", *_aftermath(findings)])
    yield Section("Squads", ["On average, in one battle:"], _squads(findings))
    yield Section("A typical battle", [_battle(findings["typical"])], command=findings["typical"]["watch"])
    upset, underdog = findings["upset"], findings["underdog"]
    never = [] if upset["winner"] == underdog else [f"{underdog} never won. This battle came nearest."]
    yield Section("The greatest upset", [*never, _battle(upset)], command=upset["watch"])


def _aftermath(findings: Simulation) -> Iterator[str]:
    if any(score["most"] for score in findings["scores"].values()):
        means = (f"{side} {score['mean']:,.1f}" for side, score in findings["scores"].items())
        yield f"The mean score: {', '.join(means)}."
    if (alive := findings["loser_alive"]) and any(fled["most"] for fled in findings["fled"].values()):
        median, often = alive["median"], alive["over_a_third"]
        yield f"Of the loser, typically {median:.0%} live; over a third do in {often:.0%} of battles."


def comparison(findings: Comparison) -> Iterator[Section]:
    variants, sides = findings["variants"], findings["sides"]
    keys, first = list(variants[0]["values"]), variants[0]
    head = (*keys, *(f"{side} wins" for side in sides), "drawn", "turns", *(f"{side} left" for side in sides))
    yield Section("Each variant", table=Tabulation(head, [_variant(variant, sides) for variant in variants], len(keys)))
    rows = [_differences(variant) for variant in variants[1:]]
    together = "Each column's intervals hold together at 95%." if len(rows) > 1 else "The intervals are at 95%."
    lines = [f"Against {label(first)}, seed for seed. Wins are in percentage points. {together}"]
    yield Section("The difference", lines, Tabulation((*head[: len(keys) + 2], "turns"), rows, len(keys)))
    yield Section("Does it matter?", [f"{label(variant)}: {_matters(variant, sides)}" for variant in variants[1:]])


def balance(findings: Balance) -> Iterator[Section]:
    sides, side = findings["sides"], findings["side"]
    results = (*(f"{name} wins" for name in sides), "drawn")
    head = (findings["squad"], "battles", *results, "share", "95% interval")
    rows = [
        (*(f"{n:,}" for n in (each["count"], each["battles"], *each["wins"].values(), each["draws"])), *_share(each))
        for each in findings["trials"]
    ]
    yield Section(
        "The counts tried",
        [f"The share is that of {side}, among the battles that were not drawn."],
        Tabulation(head, rows, 0),
    )
    advice = [f"To try it, add {command_line(['--set', findings['setting']])}"] if findings["even"] else []
    yield Section("The answer", [*_verdict(findings), *advice])


def label(variant: Variant) -> str:
    return ", ".join(f"{key}={value}" for key, value in variant["values"].items())


def _favourite(findings: Simulation) -> str:
    side, wins = max(findings["wins"].items(), key=lambda pair: pair[1])
    decided = findings["battles"] - findings["draws"]
    if not decided:
        return "Every battle was drawn."
    if wilson(wins, decided)[0] > 0.5:
        return f"The favourite is {side}, with {wins / findings['battles']:.1%} of the battles."
    return "Neither side is clearly the favourite."


def _squads(findings: Simulation) -> Tabulation:
    rows = [
        (
            s["side"],
            s["name"],
            f"{s['count']:,}",
            f"{s['survivors']:,.1f}",
            f"{s['kills']:,.1f}",
            f"{s['wiped_out']:.0%}",
        )
        for s in findings["squads"]
    ]
    return Tabulation(("side", "squad", "count", "survivors", "kills", "none left"), rows, 2)


def _battle(battle: BattleRow) -> str:
    result = "a draw" if battle["winner"] is None else f"a win for {battle['winner']}"
    left = " and ".join(f"{side} {count:,}" for side, count in battle["survivors"].items())
    when = f"after {counted(battle['turns'], 'turn')} ({battle['reason']})"
    return f"Seed {battle['seed']}: {result} {when}, leaving {left}."


def _differences(variant: Variant) -> tuple[str, ...]:
    difference = difference_of(variant)
    wins = (_change(change, 100) for change in difference["wins"].values())
    return (*variant["values"].values(), *wins, _change(difference["turns"], 1))


def _variant(variant: Variant, sides: Sequence[str]) -> tuple[str, ...]:
    shares = [count / variant["battles"] for count in (*variant["wins"].values(), variant["draws"])]
    means = [variant["turns"]["mean"], *(variant["survivors"][side]["mean"] for side in sides)]
    return (*variant["values"].values(), *(f"{share:.1%}" for share in shares), *(f"{mean:,.1f}" for mean in means))


def _change(change: Shift, scale: int) -> str:
    if change["interval"] is None:
        return f"{change['change'] * scale:+.1f}"
    low, high = change["interval"]
    return f"{change['change'] * scale:+.1f} ({low * scale:+.1f} to {high * scale:+.1f})"


def _matters(variant: Variant, sides: Sequence[str]) -> str:
    difference = difference_of(variant)
    if not difference["changed"]:
        return f"no. In {counted(variant['battles'], 'battle')}, it never changed the winner, length or survivors."
    wins = difference["wins"]
    if clear := [side for side in sides if wins[side]["clear"]]:
        side = max(clear, key=lambda side: wins[side]["change"])
        change = wins[side]["change"]
        return f"yes. The wins of {side} {'rise' if change > 0 else 'fall'} by about {abs(change) * 100:.1f} points."
    most = max(abs(end) for side in sides for end in wins[side]["interval"] or ())
    return f"not clearly. Any change in who wins is within {most * 100:.1f} points; more battles would narrow that."


def _share(trial: CountTried) -> tuple[str, str]:
    return (f"{trial['share']:.1%}", _span(trial["interval"])) if trial["draws"] < trial["battles"] else ("", "")


def _verdict(findings: Balance) -> list[str]:
    side, squad, count, most = findings["side"], findings["squad"], findings["count"], findings["most"]
    share = f"{findings['share']:.1%} of the decided battles go to {side} (95% interval {_span(findings['interval'])})"
    nearest = f"The nearest is {count:,}, where {share}."
    lines = {
        "even": [f"The battle is even with {count:,} in {squad}: {share}.", _doubt(findings)],
        "between": [f"No count of {squad} makes it even, for one figure tips it too far.", nearest],
        "too strong": [f"No count of {squad} makes it even: that side is the stronger even with {count:,}.", nearest],
        "too weak": [f"No count of {squad} up to {most:,} makes it even: that side is still the weaker.", nearest],
        "drawn": [f"Every battle was drawn, so no count of {squad} tips it. Try a longer turn_limit."],
        "unfinished": [f"The search was stopped. The nearest so far is {count:,}, where {share}."],
    }[findings["verdict"]]
    if findings["verdict"] in ("too weak", "too strong") and findings["obstacle"]:
        lines.append(f"The search could go no further. {findings['obstacle']}")
    elif findings["verdict"] == "too weak":
        lines.append("--most lets the search go higher.")
    return lines


def _doubt(findings: Balance) -> str:
    if findings["plausible"] is None:
        return "No count is exactly even, and this one is within five points of it."
    low, high = findings["plausible"]
    if low == high:
        return "One more or one fewer is uneven, at 95% confidence."
    return f"Any count from {low:,} to {high:,} could be the even one. A larger -n would narrow that."


def _span(interval: Sequence[float]) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"
