"""Finding a definition and reading it, with every fault placed on its line."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.campaign import RULESET
from game.campaign.definition.conflicts import against_rules, conflicts
from game.campaign.definition.schema import FORMAT, Definition
from game.core.faults import BadInput, Fault, Warn
from game.core.folders import user_path
from game.core.keys import recognise, suggest
from game.core.ruleset import Registry
from game.core.shipped import CAMPAIGNS
from game.files.catalogue import is_definition, own_or_shipped, shipped_in
from game.files.documents import Address, Document, read_document
from game.files.forms import MOST_FAULTS, silent
from game.files.kinds import is_campaign
from game.files.storage.disk import is_file, refusal

USUAL = "marches"


def shipped() -> dict[str, Path]:
    return shipped_in(CAMPAIGNS)


def find_definition(typed: str | Path) -> Path:
    """The user's file of that name, or else the shipped definition. Raises BadInput."""
    if is_file(path := own_or_shipped(user_path(typed), CAMPAIGNS)):
        return path
    raise refusal(path, f"there is no such file, and no shipped campaign of that name. {suggest(path.stem, shipped())}")


def load_definition(typed: str | Path, registry: Registry, warn: Warn = silent) -> Definition:
    """Raises BadInput with every fault."""
    path = find_definition(typed)
    if is_campaign(path):
        raise refusal(path, f"this is a campaign's save. Name a definition, such as {USUAL}.")
    document = read_document(path)
    for doubt in document.doubts:
        warn(doubt)
    if not is_definition(document.data):
        raise refusal(path, 'this is no campaign\'s definition, which starts with a line such as campaign = "My Wars".')
    try:
        definition = shaped(document.data)
        faults = [*conflicts(definition), *against_rules(definition, registry[RULESET])]
    except BadInput as error:
        faults = list(error.faults)
    if faults:
        raise BadInput(*(_placed(fault, document) for fault in list(dict.fromkeys(faults))[:MOST_FAULTS]))
    return definition


def shaped(data: Mapping[str, Any]) -> Definition:
    """Plain data, however it is spelt, as a definition. Raises BadInput with faults placed by their dotted keys."""
    data = Definition.respelt(data)
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        mend = f"This has format {version}, and this release reads up to format {FORMAT}. Install a newer release."
        raise BadInput(Fault(mend, "format"))
    return Definition.read(data)


def _placed(fault: Fault, document: Document) -> Fault:
    line = document.line(_address(document.data, fault.place.split(".")))
    return Fault(fault.message, f"{line} ({fault.place})" if line else fault.place, document.file)


def _address(data: object, steps: list[str]) -> Address:
    """As far as a dotted key leads, in the file's own spelling."""
    if steps and isinstance(data, Mapping) and (key := recognise(steps[0], data)):
        return (key, *_address(data[key], steps[1:]))
    if steps and isinstance(data, list) and steps[0].isdecimal() and 0 < int(steps[0]) <= len(data):
        return (int(steps[0]) - 1, *_address(data[int(steps[0]) - 1], steps[1:]))
    return ()
