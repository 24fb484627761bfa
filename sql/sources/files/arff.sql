-- In: ARFF files with the same attributes. Out: their rows as text, with NULL for `?`.
-- A sparse row such as {0 tea, 3 yes} lists only the values that are not the `omitted` ones.
{% from "sources/files/macros.sql" import fields_of, lines_of, quoted_with_escapes, tidy, unescaped %}
{% set entry = "(\\d+)\\s+(" ~ quoted_with_escapes ~ "|[^,}]*)" %}
WITH bare AS (
    -- Outside quotes, a % that starts a word starts a comment.
    SELECT
        CASE WHEN contains(line, '%')
            THEN regexp_replace(line, {{ "^((?:" ~ quoted_with_escapes ~ "|[^'\"])*?)\\s%.*" }}, '\1')
            ELSE line
        END AS line,
        file_index
    FROM {{ lines_of(paths, skip, [500000, 200 * names | length] | max) }}
),
data AS (
    SELECT trim({{ tidy("line" | safe) | indent(4) }}, ' ,' || chr(9)) AS text, file_index FROM bare
),
split AS (
    SELECT
        CASE WHEN text ^@ '{' THEN CAST(regexp_extract_all(text, {{ entry }}, 1) AS BIGINT[]) END AS places,
        CASE WHEN text ^@ '{' THEN list_transform(
            regexp_extract_all(text, {{ entry }}, 2),
            lambda field: CASE WHEN field[1] IN ('''', '"') THEN {{ unescaped("field" | safe) }} ELSE field END
        ) WHEN contains(text, chr(9)) AND NOT contains(text, ',') THEN {{ fields_of("text" | safe, "\t", escapes=true) }}
        ELSE {{ fields_of("text" | safe, ",", escapes=true) }} END AS parts,
        *
    FROM data
    WHERE text <> '' AND NOT text ^@ '%'
),
filled AS (
    SELECT
        list_transform(CASE
            WHEN regexp_matches(text, ',\s*\{[\d.]+\}$')
                THEN error('sqlapriori: The weights of ARFF rows are not read. Make them an attribute, and give it as --weight: ' || text[:200])
            WHEN coalesce(list_max(places) >= {{ names | length }}, places IS NULL AND len(parts) <> {{ names | length }})
                THEN error({{ "sqlapriori: A row does not fit the %d attributes of the header: " % (names | length) }} || text[:200])
            WHEN places IS NULL THEN parts
            ELSE list_transform([{{ omitted }}], lambda value, place: coalesce(parts[list_position(places, place - 1)], value))
        END, lambda value: nullif(nullif(trim(value, ' ' || chr(9)), '?'), '')) AS fields,
        file_index
    FROM split
)
SELECT
{% for name in names %}
    t.fields[{{ loop.index }}] AS {{ name }},
{% endfor %}
    t.file_index AS sqlapriori_file
FROM filled AS t
