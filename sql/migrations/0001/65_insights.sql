-- Analysts name a page by its URL. A hash index takes URLs of any length.
CREATE INDEX ON pages USING hash (url);

-- The runs of up to four pages, a few thousand to a row as arrays of equal length. Each is stored
-- twice: sorted by its first page, and backward by its last.
CREATE TABLE flow_blocks (
    site_id integer NOT NULL,
    day date NOT NULL,
    backward boolean NOT NULL,
    steps smallint NOT NULL,  -- How many of the step columns are filled.
    lowest_page bigint NOT NULL,
    highest_page bigint NOT NULL,
    pages bigint[] COMPRESSION lz4 NOT NULL,
    step_1 bigint[] COMPRESSION lz4,
    step_2 bigint[] COMPRESSION lz4,
    step_3 bigint[] COMPRESSION lz4,
    visits double precision[] COMPRESSION lz4 NOT NULL
);
CREATE INDEX ON flow_blocks (site_id, day, backward, steps, lowest_page, highest_page);

CREATE TABLE detours (
    site_id integer NOT NULL,
    day date NOT NULL,
    from_page bigint NOT NULL,
    to_page bigint NOT NULL,
    detours double precision NOT NULL,
    direct_visits double precision NOT NULL,
    via bigint[] NOT NULL
);
CREATE INDEX ON detours (site_id, day);

CREATE TABLE back_outs (
    site_id integer NOT NULL,
    day date NOT NULL,
    page bigint NOT NULL,
    visits double precision NOT NULL,
    back_outs double precision NOT NULL
);
CREATE INDEX ON back_outs (site_id, day);

CREATE TABLE filter_counts (
    site_id integer NOT NULL,
    day date NOT NULL,
    name text NOT NULL,
    visits double precision NOT NULL,
    all_visits bigint NOT NULL,
    PRIMARY KEY (site_id, day, name)
);
