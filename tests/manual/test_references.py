"""The pages point at what is there, and leave out nothing that is promised."""

import json
import re

import pytest

from tests.manual.pages import PAGES, ROOT, text

MANUAL = "".join(map(text, PAGES))
PROMISED = json.loads(text("tests/promises/promised.json"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES[1:] if f"({page})" not in text("README.md")] == []


def test_every_flag_and_json_key_is_on_some_page():
    flags = {item.split()[0] for name, items in PROMISED.items() if name.startswith("command ") for item in items}
    keys = {item.partition(":")[0] for name, items in PROMISED.items() if name.startswith("json ") for item in items}
    assert {"--vary", "turn_limits"} <= flags | keys
    missing = [flag for flag in flags if flag[0] == "-" and not re.search(rf"[ `]{flag}\b", MANUAL)]
    assert missing + [key for key in keys - {"*", "[]"} if f"`{key}`" not in MANUAL] == []
