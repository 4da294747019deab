"""Numbers as the window writes them."""


def figure(number: float) -> str:
    """To a tenth, unless it is whole."""
    return f"{number:,.1f}".removesuffix(".0")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent(probability: float) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if 1e-12 < probability < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= probability < 1 - 1e-9 else f"{probability:.0%}"
