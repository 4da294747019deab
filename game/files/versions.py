"""The version of the scenario, roster and house rules formats."""

from game.files.forms import Form

FORMAT = 1


def check_format(form: Form) -> None:
    """Raise BadInput for a file of a later release, whose other keys would only be misjudged."""
    version = form.whole("format", 1, 10**9)
    if version is not None and version > FORMAT:
        form.fault(
            "format",
            f"this file has format {version}, and this release of Inchfield reads up to format {FORMAT}. "
            "Install a newer release.",
        )
        form.report.close()
