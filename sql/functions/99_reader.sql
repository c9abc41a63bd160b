-- Roles belong to the whole server, so each database has a reader of its own.
CREATE OR REPLACE FUNCTION footpath_data.reader_name() RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE current_database()
        WHEN 'footpath' THEN 'footpath_reader'
        ELSE ('footpath_reader_' || current_database())::name::text
    END
$$;

CREATE OR REPLACE FUNCTION footpath_data.grant_to_reader() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format(
        'GRANT USAGE ON SCHEMA footpath TO %1$I;
         GRANT SELECT ON ALL TABLES IN SCHEMA footpath TO %1$I;
         GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA footpath TO %1$I',
        footpath_data.reader_name());
END $$;

-- The role is made only when it is asked for: a shared server may not allow or want it.
CREATE OR REPLACE FUNCTION footpath_data.admit_reader() RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    reader text := footpath_data.reader_name();
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext(reader));
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = reader) THEN
        BEGIN
            EXECUTE format(
                'CREATE ROLE %1$I LOGIN;
                 ALTER ROLE %1$I SET search_path = footpath;
                 ALTER ROLE %1$I SET jit = off;
                 ALTER ROLE %1$I SET default_transaction_read_only = on',
                reader);
        EXCEPTION WHEN insufficient_privilege THEN
            RAISE insufficient_privilege USING MESSAGE = format(
                '%I may not create the read-only role. Have an administrator run '
                '"CREATE ROLE %I LOGIN PASSWORD ''...''", then try again.',
                current_user, reader);
        END;
    END IF;
    IF NOT has_schema_privilege(reader, 'footpath', 'USAGE') THEN
        PERFORM footpath_data.grant_to_reader();
    END IF;
    RETURN reader;
END $$;

-- This file runs last, so the reader gets the views that were just made.
SELECT footpath_data.grant_to_reader() FROM pg_roles WHERE rolname = footpath_data.reader_name();
