-- A site's links as of a day. URLs are spelled but not yet named, so rewrite rules may change.
CREATE TABLE link_snapshots (
    site_id integer NOT NULL,
    day date NOT NULL,
    source text NOT NULL CHECK (source IN ('file', 'crawl')),
    digest text NOT NULL,
    -- Of the file's size and time and the settings that it was read with: spares reading it again.
    stamp text,
    urls text[] NOT NULL,
    -- Each link's two ends, as places in urls, counted from 0.
    sources integer[] NOT NULL,
    targets integer[] NOT NULL,
    PRIMARY KEY (site_id, day)
);
