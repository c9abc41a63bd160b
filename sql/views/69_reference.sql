CREATE OR REPLACE VIEW footpath.reference AS
WITH views AS (
    SELECT oid, relname FROM pg_class
    WHERE relnamespace = 'footpath'::regnamespace AND relkind = 'v'
), functions AS (
    SELECT oid, proname, prorettype FROM pg_proc WHERE pronamespace = 'footpath'::regnamespace
), entries AS (
    SELECT 'view' AS kind, relname AS name, NULL AS arguments,
        obj_description(oid, 'pg_class') AS description, oid AS columns_of
    FROM views
    UNION ALL
    SELECT 'function', proname, pg_get_function_arguments(functions.oid),
        obj_description(functions.oid, 'pg_proc'), result.typrelid
    FROM functions JOIN pg_type AS result ON result.oid = prorettype
)
SELECT kind, name::text, arguments, description,
    attnum::int AS column_number,
    attname::text AS column_name,
    format_type(atttypid, atttypmod) AS column_type,
    col_description(attrelid, attnum) AS column_description
FROM entries
LEFT JOIN pg_attribute ON attrelid = columns_of AND attnum > 0 AND NOT attisdropped;

COMMENT ON VIEW footpath.reference IS 'This schema''s views and functions: one row per column of each.';
COMMENT ON COLUMN footpath.reference.kind IS '`view` or `function`.';
COMMENT ON COLUMN footpath.reference.name IS 'The view or function.';
COMMENT ON COLUMN footpath.reference.arguments IS 'A function''s arguments, with their defaults.';
COMMENT ON COLUMN footpath.reference.description IS 'What the view or function gives.';
COMMENT ON COLUMN footpath.reference.column_number IS 'The column''s place, from 1.';
COMMENT ON COLUMN footpath.reference.column_name IS 'The column.';
COMMENT ON COLUMN footpath.reference.column_type IS 'Its type.';
COMMENT ON COLUMN footpath.reference.column_description IS 'What it holds.';
