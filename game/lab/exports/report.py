"""A study as one HTML file."""

import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import cast

from game.lab import sections
from game.lab.batch import Batch
from game.lab.exports import plots
from game.lab.exports.casualty_map import casualty_maps
from game.lab.findings import Comparison, Findings, Simulation, variants_of
from game.pages.charts import chart
from game.pages.page import write_page

_TEMPLATES = Path(__file__).parent / "templates"
_MOST_MAPPED = 6


def write_report(path: Path, findings: Findings, batches: Sequence[Batch]) -> None:
    """Write the report of a simulation or of a comparison, whose batches must have been mapped."""
    if variants_of(findings):
        template, values = "comparison.html", _comparison(cast(Comparison, findings))
    else:
        template, values = "simulation.html", _simulation(cast(Simulation, findings), batches[0])
    values |= {"subtitle": sections.subtitle(findings), "maps": casualty_maps(batches[:_MOST_MAPPED])}
    write_page(path, _TEMPLATES / template, findings=findings, **values)


def _simulation(findings: Simulation, batch: Batch) -> dict[str, object]:
    charts = {plot.__name__: chart(partial(plot, batch)) for plot in (plots.settling, plots.lengths, plots.survivors)}
    return {"sections": list(sections.simulation(findings)), "charts": charts}


def _comparison(findings: Comparison) -> dict[str, object]:
    variants = findings["variants"]
    size = (5.2, max(2.2, 0.8 + 0.4 * len(variants)))
    with warnings.catch_warnings():
        # The labels are the user's values, in any script.
        warnings.filterwarnings("ignore", "Glyph")
        charts = {plot.__name__: chart(partial(plot, variants), size) for plot in (plots.shares, plots.differences)}
    labels = [sections.label(variant) for variant in variants]
    return {"sections": list(sections.comparison(findings)), "charts": charts, "labels": labels}
