CREATE TABLE accuracy (
    site_id integer NOT NULL,
    day date NOT NULL,
    task text NOT NULL,
    method text NOT NULL,
    truth text NOT NULL,
    metric text NOT NULL,
    value double precision NOT NULL,
    sample_size integer NOT NULL,
    low double precision,
    high double precision,
    days integer NOT NULL,
    patterns integer,
    links text,
    in_use boolean,
    PRIMARY KEY (site_id, day, task, method, metric)
);
