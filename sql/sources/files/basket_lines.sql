-- In: text files with one basket a line. Out: each line's named fields, and the others as `items`.
{% from "sources/files/macros.sql" import aside, fields_of, lines_of, repeats_header, tidy %}
WITH tidied AS (
{% if remarks %}
    -- After a colon, SPMF gives the items' utilities.
    SELECT split_part(line, ':', 1) AS text, file_index
{% else %}
    SELECT {{ tidy("line" | safe) | indent(4) }} AS text, file_index
{% endif %}
    FROM {{ lines_of(paths, skip) }}
{% if remarks %}
    WHERE line IS NULL OR NOT (line ^@ '@' OR line ^@ '#' OR line ^@ '%' OR line ^@ '```')
{% endif %}
),
split AS (
    SELECT
{% if brackets %}
        {{ fields_of("bare" | safe, delimiter, escapes=true) }} AS parts,
        file_index
    FROM (SELECT regexp_replace(text, '[\[{(](.*)[\]})]', '\1') AS bare, file_index FROM tidied)
{% else %}
        {{ fields_of("text" | safe, delimiter) }} AS parts,
        file_index
    FROM tidied
{% endif %}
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
),
marked AS (
    SELECT
        *,
{% if remarks %}
        CAST(NULL AS VARCHAR) AS aside
{% else %}
        -- Alone, or before anything but a number, Total is an item.
        CASE WHEN first ^@ '# ' THEN first WHEN {% if id_first %}TRUE{% else %}first >= ':' AND (first ^@ '```' OR coalesce(fields[2], fields[-1]) < ':'){% endif %} THEN {{ aside("first" | safe, "array_to_string(fields[2:], '')" | safe, id_first) | indent(4) }} END AS aside
{% endif %}
    FROM (SELECT *, fields[1] AS first FROM trimmed)
)
SELECT
{% for place, name in named.items() %}
    t.fields[{{ place }}] AS {{ name }},
{% endfor %}
    list_filter(
        t.fields,
        lambda field{% if named or padding %}, place{% endif %}: field IS NOT NULL{% for place in named %} AND place <> {{ place }}{% endfor +%}
{% if padding %}
            AND (field <> {{ padding }} OR t.fields[place + 1] <> {{ padding }})
{% endif %}
    ) AS {{ items }},
    coalesce(list_count(t.fields), 0) = 0 OR t.aside IS NOT NULL OR {{ repeats_header("t.fields" | safe, header) }} AS sqlapriori_blank,
    t.aside AS sqlapriori_aside,
    t.file_index AS sqlapriori_file
FROM marked AS t
