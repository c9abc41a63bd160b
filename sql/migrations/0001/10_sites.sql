-- The digest of the view and function files that were applied last.
CREATE TABLE installed_views (digest text NOT NULL);

CREATE TABLE sites (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    timezone text NOT NULL,
    settings jsonb NOT NULL,
    key_check text,  -- Tells whether a key is the one that hashed the site's visitors.
    retained_from date  -- Retention has removed the visitor-level rows of earlier days.
);

-- Ids are hashes of the text. These two hold URLs, referrers and agents as logged, and page names.
CREATE TABLE texts (
    site_id integer NOT NULL,
    id bigint NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (site_id, id)
);

CREATE TABLE pages (
    site_id integer NOT NULL,
    id bigint NOT NULL,
    url text NOT NULL,
    PRIMARY KEY (site_id, id)
);

-- Keyed hashes of the addresses that `footpath forget` removed, so that ingest skips them.
CREATE TABLE forgotten (
    site_id integer NOT NULL,
    client bigint NOT NULL,
    PRIMARY KEY (site_id, client)
);
