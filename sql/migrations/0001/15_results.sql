-- What each step made of each day, and from what.
CREATE TABLE results (
    site_id integer NOT NULL,
    day date NOT NULL,
    step text NOT NULL,
    inputs text NOT NULL,  -- Fingerprints.
    output text NOT NULL,
    passed boolean NOT NULL,  -- No critical check failed.
    frozen boolean NOT NULL DEFAULT false,  -- It read days that retention has since removed.
    summary jsonb NOT NULL,
    computed_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (site_id, day, step)
);

-- Arrays that one step hands to the next.
CREATE TABLE parts (
    site_id integer NOT NULL,
    day date NOT NULL,
    step text NOT NULL,
    name text NOT NULL,
    number integer NOT NULL,
    arrays bytea COMPRESSION lz4 NOT NULL,
    PRIMARY KEY (site_id, day, name, number)
);

CREATE TABLE quality_checks (
    site_id integer NOT NULL,
    day date NOT NULL,
    step text NOT NULL,
    name text NOT NULL,
    severity text NOT NULL CHECK (severity IN ('critical', 'warning')),
    passed boolean NOT NULL,
    observed double precision,
    message text NOT NULL,
    PRIMARY KEY (site_id, day, name)
);
