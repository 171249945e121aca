"""Writes docs/scenarios.md from the specs and criteria: `make docs`."""

from itertools import groupby
from pathlib import Path

import jinja2

from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.policies import shipped_policies
from chartaudit.scenarios.spec import Spec, load_specs

KINDS = {"number": "Threshold", "itemid": "Items", "icd9": "ICD-9", "icd10": "ICD-10", "pattern": "Text"}


def rules_page() -> str:
    pages = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    pages.filters["cell"] = lambda text: str(text).replace("|", r"\|")
    protocols = {f"local-{name}": f"shipped/{name}/protocol" for name in load_specs()}
    links = {
        p.id: f"[{p.title}](../chartaudit/scenarios/{protocols.get(p.id, f'standards/{p.id}')}.md)"
        for p in shipped_policies()
    }
    template = pages.from_string(Path(__file__).with_suffix(".md.jinja").read_text(encoding="utf-8"))
    return template.render(specs=load_specs().values(), links=links, criteria=_criteria)


def _criteria(spec: Spec) -> list[tuple[str, str, str]]:
    """One row for each name and kind, so that a list of codes reads as a list."""
    return [
        (name, KINDS[kind], "; ".join(f"`{c.value}` {c.meaning}".strip() for c in group))
        for (name, kind), group in groupby(read_criteria(spec.folder), lambda c: (c.name, c.kind))
    ]


if __name__ == "__main__":
    print(rules_page(), end="")
