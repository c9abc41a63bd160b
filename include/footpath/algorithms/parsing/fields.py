"""What a scan finds in a line, and what it may conclude about the line."""

from enum import IntEnum, auto

LONGEST_LINE = 1 << 20


class Field(IntEnum):
    NONE = 0  # Scanned past.
    ADDRESS = auto()
    FORWARDED = auto()
    CDN_CLIENT = auto()
    SERVER = auto()  # The server's own address.
    LOGIN = auto()
    IDENTITY = auto()
    COOKIES = auto()
    TIME = auto()  # With the date, unless there is a DATE.
    DATE = auto()
    REQUEST = auto()  # Method, target and protocol in one.
    METHOD = auto()
    TARGET = auto()
    QUERY = auto()
    STATUS = auto()
    HOST = auto()
    BUCKET = auto()  # A host, if it is named like one.
    REFERRER = auto()
    AGENT = auto()
    ALL_HEADERS = auto()  # Found only in a format that logs every header that was sent.
    PURPOSE = auto()
    ROUTER = auto()
    ROUTER_PREFETCH = auto()
    DESTINATION = auto()
    CONTENT_TYPE = auto()


class Fate(IntEnum):
    """From UNMATCHED on a line is rejected; before that, stored or skipped."""

    STORED = 0
    BLANK = auto()
    COMMENT = auto()
    NO_REQUEST = auto()
    OTHER_HOST = auto()
    FORGOTTEN = auto()
    EXPIRED = auto()
    UNMATCHED = auto()
    TOO_LONG = auto()
    BAD_TIME = auto()
    BAD_STATUS = auto()
