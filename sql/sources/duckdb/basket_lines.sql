-- In: text files with one basket a line. Out: each line's named fields, and the others as `items`.
-- Lines are read whole and split here, so that a line may be of any length wherever it comes.
WITH split AS (
    SELECT
        CASE
            WHEN contains(line, '"') THEN list_transform(
                regexp_extract_all(line || {{ delimiter }}, {{ field_pattern }}, 1),
                lambda field: CASE
                    WHEN regexp_full_match(field, '"([^"]|"")*" *')
                        THEN replace(rtrim(field)[2:-2], '""', '"')
                    WHEN regexp_full_match(field, '"([^"]|"")*')
                        THEN error('sqlapriori: A quote is not closed on its line: ' || line[:200])
                    ELSE field
                END
            )
            ELSE string_split({% if delimiter == " " %}replace(line, chr(9), ' '){% else %}line{% endif %}, {{ delimiter }})
        END AS parts,
        file_index
    FROM read_csv(
        [{{ paths }}],
        columns = {'line': 'VARCHAR'}, delim = chr(127) || chr(31), quote = '', escape = '',
        skip = {{ skip }}, header = false, auto_detect = false, hive_partitioning = false,
        strict_mode = false, max_line_size = {{ buffer }}, buffer_size = {{ buffer }}
    )
),
trimmed AS (
    SELECT
{% if delimiter == " " %}
        list_filter(parts, lambda part: part <> '') AS fields,
{% else %}
        list_transform(parts, lambda part: nullif(trim(part), '')) AS fields,
{% endif %}
        file_index
    FROM split
)
SELECT
{% for place, name in named.items() %}
    t.fields[{{ place }}] AS {{ name }},
{% endfor %}
    list_filter(
        t.fields,
        lambda field{% if named %}, place{% endif %}: field IS NOT NULL{% for place in named %} AND place <> {{ place }}{% endfor +%}
    ) AS {{ items }},
    coalesce(list_count(t.fields), 0) = 0 AS sqlapriori_blank,
    t.file_index AS sqlapriori_file
FROM trimmed AS t
