-- In: one-hot text files with more columns than DuckDB should hold apart.
-- Out: each line's named fields, and the names of its true cells as `items`.
{% from "sources/cells.sql" import item_if_true %}
{% from "sources/files/macros.sql" import aside, fields_of, lines_of, repeats_header %}
{% set name %}[{{ names }}][place]{% endset %}
WITH split AS (
    SELECT {{ fields_of("line" | safe, delimiter) }} AS fields, line, file_index
    FROM {{ lines_of(paths, skip, buffer) }}
),
marked AS (
    SELECT *, {{ aside("trim(fields[1])" | safe, "array_to_string(fields[2:9], '')" | safe, id_first) }} AS aside
    FROM split
)
SELECT
{% for place, name in named.items() %}
    nullif(trim(t.fields[{{ place }}]), '') AS {{ name }},
{% endfor %}
    CASE
        WHEN trim(array_to_string(t.fields[{{ names | length + 1 }}:], '')) <> ''
            THEN error({{ "sqlapriori: A line has more fields than the %d of the first: " % (names | length) }} || t.line[:200])
        ELSE list_filter(
            -- Nearly all cells are 0, and are dropped before any name is looked up.
            list_transform(list_filter(
                list_transform(t.fields, lambda cell, place: CASE WHEN cell NOT IN ('0', '', 'False', 'FALSE', 'false') THEN place END),
                lambda place: place IS NOT NULL
            ), lambda place:
{{ item_if_true("t.fields[place]" | safe, name) }}),
            lambda part: part IS NOT NULL
        )
    END AS {{ items }},
    coalesce(ltrim(t.line, {{ delimiter ~ ' "' }}), '') = '' OR t.aside IS NOT NULL OR {{ repeats_header("t.fields" | safe, header) }} AS sqlapriori_blank,
    t.aside AS sqlapriori_aside,
    t.file_index AS sqlapriori_file
FROM marked AS t
