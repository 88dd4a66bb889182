import re
from itertools import permutations

from components.sources import ASSETS


def test_no_rule_with_has_ends_in_any_element():
    """After `a:has(b) > *`, Chromium restyles the whole page whenever Plotly adds an element."""
    text = re.sub(r"/\*.*?\*/", "", "".join(p.read_text("utf-8") for p in ASSETS.rglob("*.css")))
    text = text.replace(":has(", ":HAS:(")
    while (shorter := re.sub(r"\([^()]*\)", "", text)) != text:
        text = shorter
    selectors = [
        each.split() for rule in re.findall(r"[^{};]+(?={)", text) for each in rule.split(",")
    ]
    relational = [parts for parts in selectors if ":HAS:" in "".join(parts[:-1])]
    assert relational
    assert [parts for parts in relational if re.match(r"\*|:(?!is)", parts[-1])] == []


def test_no_page_styles_a_class_of_another_page():
    """Every sheet applies on every page."""
    pages = ("explore", "geometry", "tradeoff", "behaviour", "play", "thermodynamics")
    sheets = {page: (ASSETS / "styles" / f"{page}.css").read_text("utf-8") for page in pages}
    for page, other in permutations(pages, 2):
        unscoped = set(re.findall(r"^\s*(\.[\w-]+) \{", sheets[page], re.MULTILINE))
        assert not unscoped & set(re.findall(r"\.[\w-]+", sheets[other])), (page, other)
