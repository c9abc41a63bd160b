-- Each distinct path with the visits that took it. A large day has it once for each of its parts.
CREATE TABLE paths (
    site_id integer NOT NULL,
    day date NOT NULL,
    is_capped boolean NOT NULL,
    pages bigint[] NOT NULL,
    visit_ids bigint[] NOT NULL
);
CREATE INDEX ON paths (site_id, day);

CREATE TABLE reconstructions (
    site_id integer NOT NULL,
    day date NOT NULL,
    setting text NOT NULL,
    method text NOT NULL,
    link_source text NOT NULL,
    referrers text NOT NULL,
    visits bigint NOT NULL,
    page_views bigint NOT NULL,
    inferred_views bigint NOT NULL,
    paths bigint NOT NULL,
    capped_visits bigint NOT NULL,
    PRIMARY KEY (site_id, day)
);
