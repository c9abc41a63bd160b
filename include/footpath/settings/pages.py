"""How pages are named."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator

from footpath.settings.listed import Listed
from footpath.settings.section import Section

# Keys by which well-known systems choose a page. Keys that often hold what a visitor typed (`q`,
# `s`) or who the visitor is (`user`, `sid`) are absent on purpose.
ROUTING_KEYS = (
    *("p", "page", "page_id", "paged", "pagename", "post_type", "cat", "feed"),  # WordPress
    *("option", "view", "id", "catid"),  # Joomla
    *("route", "product_id", "category_id", "products_id", "main_page", "cPath"),  # Shops
    *("controller", "id_product", "id_category", "id_cms"),  # PrestaShop
    "title",  # MediaWiki
)


def template_regex(template: str) -> str:
    """A URL template as a regular expression: `:name` is one segment and `*` is anything."""
    pieces = re.split(r"(\*|(?<=[/=]):\w+)", template)
    wild = [".*" if piece == "*" else "[^/?&]+" for piece in pieces]
    # Only ASCII punctuation is escaped, so that Python and RE2 read the result alike.
    tame = [re.sub(r"([!-/:-@\[-^`{-~])", r"\\\1", piece) for piece in pieces]
    return "".join(wild[place] if place % 2 else tame[place] for place in range(len(pieces)))


def _starts_at_the_root(template: str) -> str:
    if not template.startswith(("/", "*")):
        raise ValueError(f"{template!r} must start with / or *, as in /product/:id or *.pdf")
    return template


Template = Annotated[str, AfterValidator(_starts_at_the_root)]


class Pages(Section):
    keep_query: Listed[str] = ()
    routing_keys: Listed[str] = ROUTING_KEYS
    rewrite: tuple[tuple[Template, Template], ...] = ()  # (template, name); the first match wins.
    include: Listed[Template] = ()
    exclude: Listed[Template] = ()
    ignore_case: bool = False
    reload_seconds: int = Field(default=30, ge=0, le=1800)

    @field_validator("rewrite", mode="before")
    @classmethod
    def _as_pairs(cls, rules: Any) -> Any:
        """A bare template is its own name; a mapping gives each template a name."""
        pairs: list[Any] = []
        for rule in rules if isinstance(rules, list | tuple) else [rules]:
            if isinstance(rule, dict):
                pairs.extend(rule.items())
            else:
                pairs.append((rule, rule) if isinstance(rule, str) else rule)
        return pairs
