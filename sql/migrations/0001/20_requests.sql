-- Requests lie in blocks: one row holds some thousand of them, each field's integers end to end in
-- a bit string. Postgres moves those whole, unlike arrays, and SQL can still cast a piece of one to
-- an integer. A block stays within one UTC day and one range of visitor buckets, so a day of any
-- size can be read a few buckets at a time.
CREATE TABLE request_blocks (
    site_id integer NOT NULL,
    file_id bigint NOT NULL,
    first_at bigint NOT NULL,  -- Seconds since 1970, like `at`.
    last_at bigint NOT NULL,
    first_bucket integer NOT NULL,
    last_bucket integer NOT NULL,
    requests integer NOT NULL,
    at varbit COMPRESSION lz4 NOT NULL,  -- 64 bits each, unless noted.
    visitor varbit COMPRESSION lz4 NOT NULL,
    client varbit COMPRESSION lz4 NOT NULL,
    method varbit COMPRESSION lz4 NOT NULL,  -- 16.
    url varbit COMPRESSION lz4 NOT NULL,
    status varbit COMPRESSION lz4 NOT NULL,  -- 16.
    referrer varbit COMPRESSION lz4 NOT NULL,
    agent varbit COMPRESSION lz4 NOT NULL,
    flags varbit COMPRESSION lz4 NOT NULL,  -- 32.
    position varbit COMPRESSION lz4 NOT NULL
) PARTITION BY HASH (site_id);

-- A fixed number of partitions: no load ever needs DDL, however many sites and years there are.
DO $$
BEGIN
    FOR part IN 0..7 LOOP
        EXECUTE format(
            'CREATE TABLE request_blocks_%s PARTITION OF request_blocks '
            'FOR VALUES WITH (MODULUS 8, REMAINDER %s)', part, part);
    END LOOP;
END $$;

CREATE INDEX ON request_blocks (site_id, first_at);
CREATE INDEX ON request_blocks (site_id, file_id);

-- Totals by quarter of an hour, which every time zone's days are made of.
CREATE TABLE traffic (
    site_id integer NOT NULL,
    quarter bigint NOT NULL,  -- Its first second.
    requests bigint NOT NULL,
    referred bigint NOT NULL,
    rejected bigint NOT NULL,
    digest bigint NOT NULL,  -- The sum of the requests' hashes: the same in any order of loading.
    PRIMARY KEY (site_id, quarter)
);
