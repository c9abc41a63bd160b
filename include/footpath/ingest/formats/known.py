"""The formats that need no setting. Each line is read by the first layout that fits it."""

from dataclasses import dataclass
from functools import cache

from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.objects import Keys
from footpath.algorithms.parsing.templates import Template
from footpath.errors import FootpathError
from footpath.ingest.formats.directives import APACHE_FIELD, template_of, w3c_template
from footpath.ingest.formats.names import VOCABULARY, identity_names

# Common ends after the size, Combined after the agent, and nginx's default one field later.
COMBINED = '$remote_user [$time_local] "$request" $status $size "$referer" "$agent" "$xff"'
BALANCER = (
    '$time_iso8601 $name $remote_addr $backend $a $b $c $status $d $in $out "$request" "$agent"'
)
S3 = (
    "$owner $bucket [$time_local] $remote_addr $remote_user $id $operation $key "
    "$request $status $error $bytes $size $a $b $referer $agent"
)
TEMPLATES = (
    ("combined", template_of(f"$remote_addr - {COMBINED}", optional=3)),
    ("combined", template_of(f"$host $remote_addr - {COMBINED}", optional=3)),
    ("s3", template_of(S3, quotes_are_optional=True)),
    ("combined", template_of(f"$remote_addr $ident {COMBINED}", optional=3)),
    ("elb", template_of(BALANCER, optional=1)),
    ("alb", template_of(f"$type {BALANCER}")),
)
FAMILIES = {
    **dict.fromkeys(("common", "combined", "vhost_common", "vhost_combined", "nginx"), "combined"),
    **dict.fromkeys(("w3c", "iis", "cloudfront"), "w3c"),
    **dict.fromkeys(("json", "caddy", "traefik", "cloudflare"), "json"),
    **{name: name for name in ("alb", "elb", "s3")},
}
WHAT_TO_PASS = (
    "Pass the server's LogFormat or log_format line, as it stands, with --format "
    f"(`format` in sites.yaml), or one of: {', '.join(FAMILIES)}"
)


@dataclass(frozen=True)
class Layout:
    name: str
    scanner: Template | Keys
    is_utc: bool = False  # Else a time without an offset is in the site's zone.

    @property
    def has_host_in_target(self) -> bool:
        """Elsewhere a full URL is the client's own doing, and does not say who served it."""
        return self.name in ("alb", "elb")


@cache
def layouts(
    format: str | None, header: str | None = None, id_field: str | None = None
) -> list[Layout]:
    """What to try on each line, given the site's `format` and the file's last `#Fields` line."""
    chosen = (format or "auto").strip()
    if "$" in chosen or APACHE_FIELD.search(chosen):
        return [Layout("custom", template_of(chosen, id_field))]
    if chosen.lower() not in ("auto", *FAMILIES):
        raise FootpathError(f"{chosen!r} is not a log format. {WHAT_TO_PASS}.")
    if header:
        name = "cloudfront" if "x-edge-" in header else "w3c"
        return [
            Layout(name, w3c_template(header, blank, id_field), is_utc="time-local" not in header)
            for blank in (b"\t", b" ")
        ]
    keys = [*VOCABULARY, *((name, Field.IDENTITY) for name in identity_names(id_field))]
    known = [Layout(*named) for named in (("json", Keys(keys)), *TEMPLATES)]
    return [layout for layout in known if FAMILIES.get(chosen.lower()) == layout.name] or known
