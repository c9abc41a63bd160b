CREATE TABLE link_snapshots (
    site_id integer NOT NULL,
    day date NOT NULL,
    source text NOT NULL,
    digest text NOT NULL,
    from_urls text[] NOT NULL,
    to_urls text[] NOT NULL,
    PRIMARY KEY (site_id, day)
);
