"""How a visit came to the site."""

import numpy as np
import pyarrow as pa

from footpath.algorithms.requests import Flag
from footpath.sessionize.visits.urls import matches

CHANNELS = ("direct", "referral", "search", "social", "email", "AI assistant", "paid")
DIRECT, REFERRAL, *_, ASSISTANT, PAID = range(len(CHANNELS))

_COUNTRY = r"\.(?:com?\.)?[a-z]{2,3}"
# A later channel wins: Gmail and Gemini are also Google. `com.slack` and such are Android apps.
HOSTS = {
    "search": rf"^(?:m\.|encrypted\.|images\.|lens\.)?(?:google|yandex){_COUNTRY}$|^search\."
    r"|(?:^|\.)(?:(?:bing|duckduckgo|baidu|sogou|so|startpage|qwant|kagi|ask|mojeek|naver|yahoo)"
    r"\.com|yahoo\.co\.jp|ecosia\.org|seznam\.cz|daum\.net|ya\.ru)$|\.googlequicksearchbox$",
    "social": r"(?:^|\.)(?:(?:facebook|instagram|messenger|twitter|x|linkedin|reddit|youtube|tiktok"
    r"|snapchat|tumblr|quora|vk|weibo|whatsapp|discord|threads|news\.ycombinator)\.com|t\.co|t\.me"
    rf"|fb\.me|lnkd\.in|youtu\.be|threads\.net|bsky\.app|mastodon\.\w+|pinterest{_COUNTRY})$"
    r"|^(?:com\.(?:linkedin|reddit|twitter|facebook|pinterest|slack)|org\.telegram)\b",
    "email": r"^(?:web)?mail\.|\.mail\.|^outlook\.(?:live|office|office365)\.com$|\.android\.gm$",
    "AI assistant": r"(?:^|\.)(?:(?:chatgpt|chat\.openai|(?:gemini|bard|notebooklm)\.google|you"
    r"|copilot\.microsoft|chat\.deepseek|grok|poe|phind)\.com"
    r"|(?:claude|perplexity|meta|chat\.mistral|chat\.qwen)\.ai)$",
    "paid": r"(?:^|\.)(?:(?:googleadservices|googlesyndication|taboola|outbrain|criteo)\.com"
    r"|doubleclick\.net|syndicatedsearch\.goog)$",
}


def host_channels(hosts: pa.Array) -> np.ndarray:
    """The channel that each referring host stands for, as an index into CHANNELS."""
    channels = np.full(len(hosts), REFERRAL, np.int16)
    for channel, regex in HOSTS.items():
        channels[matches(hosts, regex)] = CHANNELS.index(channel)
    return channels


def visit_channels(by_host: np.ndarray, external: np.ndarray, flags: np.ndarray) -> np.ndarray:
    """What the landing URL was tagged with says more than the referrer does."""
    return np.select(
        [flags & Flag.PAID.value > 0, flags & Flag.ASSISTANT.value > 0, external],
        [PAID, ASSISTANT, by_host],
        DIRECT,
    ).astype(np.int16)
