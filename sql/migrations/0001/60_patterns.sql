CREATE TABLE patterns (
    site_id integer NOT NULL,
    day date NOT NULL,
    window_days smallint NOT NULL,
    pages bigint[] NOT NULL,
    visits bigint NOT NULL,
    support double precision NOT NULL,
    is_maximal boolean NOT NULL,
    confidence double precision,  -- Null for a single page, like lift.
    lift double precision
);
CREATE INDEX ON patterns (site_id, day, window_days);

CREATE TABLE pattern_windows (
    site_id integer NOT NULL,
    day date NOT NULL,
    window_days smallint NOT NULL,
    days_covered smallint NOT NULL,
    visits bigint NOT NULL,
    min_visits bigint NOT NULL,  -- The fewest that made a pattern frequent.
    PRIMARY KEY (site_id, day, window_days)
);

-- The counts that the next day's window starts from. A cache: no result depends on what is here.
CREATE TABLE pattern_tallies (
    site_id integer NOT NULL,
    window_days smallint NOT NULL,
    day date NOT NULL,
    counted jsonb NOT NULL,  -- The fingerprint of each day's paths.
    arrays bytea COMPRESSION lz4 NOT NULL,
    saved_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (site_id, window_days, day)
);
