-- Postgres has no comments on a function's result columns. A function's own comment lists them
-- after its first line, as "- name: what it holds", or starts "As `other`" to share another's.
CREATE OR REPLACE VIEW footpath.reference AS
WITH view_columns AS (
    SELECT attrelid, attnum, attname::text, atttypid, col_description(attrelid, attnum) AS description
    FROM pg_attribute WHERE attnum > 0
), functions AS (
    SELECT *, obj_description(oid, 'pg_proc') AS comment
    FROM pg_proc WHERE pronamespace = 'footpath'::regnamespace
)
SELECT 'view' AS kind, relname::text AS name, NULL::text AS arguments,
    obj_description(oid, 'pg_class') AS description, attnum::integer AS column_number,
    attname AS column_name, format_type(atttypid, NULL) AS column_type, description AS column_description
FROM pg_class
JOIN view_columns ON attrelid = oid
WHERE relnamespace = 'footpath'::regnamespace AND relkind = 'v'
UNION ALL
SELECT 'function', f.proname, pg_get_function_arguments(f.oid), split_part(f.comment, E'\n', 1),
    c.number::integer, c.name, format_type(c.type, NULL), c.description COLLATE "default"
FROM functions f
LEFT JOIN functions model ON model.proname = substring(f.comment FROM '^As `(\w+)`')
LEFT JOIN LATERAL (
    SELECT attnum, attname, atttypid, description
    FROM view_columns WHERE attrelid = (SELECT typrelid FROM pg_type WHERE oid = f.prorettype)
    UNION ALL
    SELECT place - f.pronargs, name, type,
        substring(concat(f.comment, model.comment) FROM '\n- ' || name || ': ([^\n]+)')
    FROM unnest(f.proargnames, f.proallargtypes) WITH ORDINALITY arguments (name, type, place)
    WHERE place > f.pronargs
) c (number, name, type, description) ON true;

COMMENT ON VIEW footpath.reference IS 'This schema''s views and functions: one row per column of each.';
COMMENT ON COLUMN footpath.reference.kind IS '`view` or `function`.';
COMMENT ON COLUMN footpath.reference.name IS 'The view or function.';
COMMENT ON COLUMN footpath.reference.arguments IS 'A function''s arguments, with their defaults.';
COMMENT ON COLUMN footpath.reference.description IS 'What the view or function gives.';
COMMENT ON COLUMN footpath.reference.column_number IS 'The column''s place, from 1.';
COMMENT ON COLUMN footpath.reference.column_name IS 'The column.';
COMMENT ON COLUMN footpath.reference.column_type IS 'Its type.';
COMMENT ON COLUMN footpath.reference.column_description IS 'What it holds.';
