CREATE TABLE profiles (
    site_id integer NOT NULL,
    day date NOT NULL,
    profile_id bigint NOT NULL,
    name text NOT NULL,
    section text,
    visits bigint NOT NULL,
    share double precision NOT NULL,
    mean_page_views double precision NOT NULL,
    typical_visit bigint[] NOT NULL,
    entry_pages bigint[] NOT NULL,
    exit_pages bigint[] NOT NULL,
    links bigint[] NOT NULL,
    supports double precision[] NOT NULL,  -- One for each link.
    PRIMARY KEY (site_id, day, profile_id)
);

CREATE TABLE link_models (
    site_id integer NOT NULL,
    day date NOT NULL,
    pages bigint[] NOT NULL,  -- The id of each of the model's page codes.
    arrays bytea NOT NULL,
    fingerprint text NOT NULL,  -- Of the pages and arrays.
    PRIMARY KEY (site_id, day)
);

CREATE TABLE suggestions (
    site_id integer NOT NULL,
    day date NOT NULL,
    page bigint NOT NULL,
    links bigint[] NOT NULL,
    scores real[] NOT NULL
);
CREATE INDEX ON suggestions (site_id, day);
