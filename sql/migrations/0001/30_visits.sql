-- A visit's pages lie in its row, so that a funnel is one scan. Pages are ids in `pages`.
CREATE TABLE visits (
    site_id integer NOT NULL,
    day date NOT NULL,
    visit_id bigint NOT NULL,
    visitor bigint NOT NULL,
    started_at timestamptz NOT NULL,
    counted boolean NOT NULL,  -- A person's, or anyone's where robots.exclude is false.
    channel text NOT NULL,
    referring_site text,
    robot_reason text,
    pages bigint[] COMPRESSION lz4 NOT NULL,
    seconds integer[] COMPRESSION lz4 NOT NULL,  -- Per view, since the start.
    goals text[],  -- These three run side by side, and are null where the site has no goals.
    goal_seconds integer[],
    goal_places real[]  -- i for the i-th view; between i and i + 1 for a request that follows it.
);

CREATE INDEX ON visits (site_id, day);

-- The rest hold no visitor, and outlive retention.
CREATE TABLE daily_traffic (
    site_id integer NOT NULL,
    day date NOT NULL,
    visits bigint NOT NULL,
    visitors bigint NOT NULL,
    page_views bigint NOT NULL,
    single_page_visits bigint NOT NULL,
    seconds bigint NOT NULL,
    human_visits bigint NOT NULL,
    robot_visits bigint NOT NULL,
    robot_page_views bigint NOT NULL,
    PRIMARY KEY (site_id, day)
);

-- Pages that were refused, or that only robots saw, have rows with no views. The former may have
-- no name in `pages`.
CREATE TABLE daily_pages (
    site_id integer NOT NULL,
    day date NOT NULL,
    page bigint NOT NULL,
    views integer NOT NULL,
    visits integer NOT NULL,
    visitors integer NOT NULL,
    entries integer NOT NULL,
    exits integer NOT NULL,
    login_views integer NOT NULL,
    -- These count GETs by anyone, robots too.
    denied integer NOT NULL,  -- 401, 403, or a redirect to a login page.
    redirects integer NOT NULL,  -- Other temporary ones: 302, 303, 307.
    moved integer NOT NULL,  -- 301, 308. Often only from http to https.
    failures integer NOT NULL,  -- 404, 410, 5xx.
    is_failing boolean NOT NULL  -- No one viewed it after the day's last failure.
);

CREATE INDEX ON daily_pages (site_id, day);

CREATE TABLE daily_referrers (
    site_id integer NOT NULL,
    day date NOT NULL,
    channel text NOT NULL,
    referring_site text,
    visits integer NOT NULL,
    page_views integer NOT NULL
);

CREATE INDEX ON daily_referrers (site_id, day);

CREATE TABLE daily_broken_links (
    site_id integer NOT NULL,
    day date NOT NULL,
    page bigint NOT NULL,
    status smallint NOT NULL,
    linked_from bigint NOT NULL,  -- 0 where the link is on another site.
    referring_site text,
    clicks integer NOT NULL
);

CREATE INDEX ON daily_broken_links (site_id, day);

CREATE TABLE daily_robots (
    site_id integer NOT NULL,
    day date NOT NULL,
    robot text NOT NULL,
    operator text NOT NULL,
    purpose text NOT NULL,
    reason text NOT NULL,
    page bigint NOT NULL,
    page_views integer NOT NULL,
    visits integer NOT NULL
);

CREATE INDEX ON daily_robots (site_id, day);
