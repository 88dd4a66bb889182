import re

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
