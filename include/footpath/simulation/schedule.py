"""When simulated visitors come: the rhythm of the day and of the week."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np

HOURLY = (3, 2, 1, 1, 1, 2, 3, 5, 8, 10, 11, 11, 10, 11, 11, 11, 10, 9, 9, 9, 9, 8, 6, 4)
DAILY_SPREAD = 0.04


def visitors_on(day: date, mean: int, weekend: float, rng: np.random.Generator) -> int:
    """About `mean` over a week, a Saturday or Sunday having `weekend` times a weekday's."""
    level = (weekend if day.weekday() >= 5 else 1) * 7 / (5 + 2 * weekend)
    return max(1, round(mean * level * rng.lognormal(0, DAILY_SPREAD)))


def arrivals(day: date, zone: ZoneInfo, count: int, rng: np.random.Generator) -> np.ndarray:
    """Sorted epoch seconds within the local day."""
    start, end = midnight(day, zone), midnight(day + timedelta(1), zone)
    passed = np.cumsum([0, *HOURLY]) / sum(HOURLY)
    hours = np.linspace(start, end - 1, len(passed))
    return np.interp(np.sort(rng.random(count)), passed, hours).astype(np.int64)


def midnight(day: date, zone: ZoneInfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp())
