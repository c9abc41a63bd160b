-- A log file is known by its content, whatever its names and compression.
CREATE TABLE log_files (
    site_id integer NOT NULL,
    file_id bigint NOT NULL,
    name text NOT NULL,  -- Where its last lines were read.
    head bigint NOT NULL,  -- A keyed hash of its first request line.
    format text NOT NULL,
    settings jsonb NOT NULL,  -- Those that acted on it.
    lines bigint NOT NULL,
    digest bigint NOT NULL,  -- The sum of its lines' hashes.
    tail_length integer NOT NULL,  -- Of its last line if that had no newline, else 0.
    last_at bigint NOT NULL,  -- The time of its last request, which dates rejected lines after it.
    PRIMARY KEY (site_id, file_id)
);

-- Two bytes of the running sum for each line, by which a shorter copy of a file is recognised.
CREATE TABLE line_marks (
    site_id integer NOT NULL,
    file_id bigint NOT NULL,
    first_line bigint NOT NULL,  -- Counted from 0.
    marks bytea NOT NULL,
    PRIMARY KEY (site_id, file_id, first_line)
);
ALTER TABLE line_marks ALTER marks SET STORAGE EXTERNAL;

-- The names that the site's `logs` matched at the last ingest.
CREATE TABLE log_paths (
    site_id integer NOT NULL,
    name text NOT NULL,
    stamp text,  -- While size, time and settings stay the same, it is not read again.
    file_id bigint,
    problem text,
    PRIMARY KEY (site_id, name)
);

CREATE TABLE line_counts (
    site_id integer NOT NULL,
    file_id bigint NOT NULL,
    outcome text NOT NULL,
    reason text NOT NULL,
    host text NOT NULL,  -- Of lines skipped for their host, if no site that shares the log has it.
    lines bigint NOT NULL
);
-- A host may be longer than an index allows.
CREATE UNIQUE INDEX ON line_counts (site_id, file_id, reason, md5(host));

-- The lines themselves are not kept: they hold addresses.
CREATE TABLE rejections (
    site_id integer NOT NULL,
    file_id bigint NOT NULL,
    reason text NOT NULL,
    line_numbers bigint[] NOT NULL,
    near bigint[] NOT NULL  -- The times under which `traffic` counts them; 0 for none.
);
CREATE INDEX ON rejections (site_id, file_id);

-- No text or page of the site holds a query beyond this pattern, unless a request still needs it.
CREATE TABLE sweeps (
    site_id integer PRIMARY KEY,
    kept_pair text NOT NULL
);
