-- The state of each day's results when Airflow last announced them as an asset event.
CREATE TABLE announcements (
    site_id integer NOT NULL,
    day date NOT NULL,
    digest text NOT NULL,
    PRIMARY KEY (site_id, day)
);
