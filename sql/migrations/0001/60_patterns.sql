CREATE TABLE patterns (
    site_id integer NOT NULL,
    day date NOT NULL,
    window_days smallint NOT NULL,
    pages bigint[] NOT NULL,
    visits double precision NOT NULL,  -- Whole, except under `learned`.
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
    PRIMARY KEY (site_id, day, window_days)
);
