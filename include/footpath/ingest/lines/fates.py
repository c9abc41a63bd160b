"""What becomes of a line, in words."""

from footpath.algorithms.parsing.fields import LONGEST_LINE, Fate

REASONS: dict[int, str] = {
    Fate.STORED: "",
    Fate.BLANK: "blank",
    Fate.COMMENT: "comment or header",
    Fate.NO_REQUEST: "not an HTTP request",
    Fate.OTHER_HOST: "for another host",
    Fate.FORGOTTEN: "from a forgotten client",
    Fate.EXPIRED: "older than retention allows",
    Fate.UNMATCHED: "does not fit the format, or is cut short",
    Fate.TOO_LONG: f"longer than {LONGEST_LINE >> 20} MiB",
    Fate.BAD_TIME: "unreadable time",
    Fate.BAD_STATUS: "unreadable status",
}


def outcome_of(fate: int) -> str:
    if fate == Fate.STORED:
        return "stored"
    return "rejected" if fate >= Fate.UNMATCHED else "skipped"
