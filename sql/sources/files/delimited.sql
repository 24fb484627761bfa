-- In: CSV files with the same columns. Out: their rows as trimmed text, an empty cell being NULL.
-- A row is blank if it has no value, repeats the header, or is an aside such as the totals.
-- The parser is strict, because a lenient one lets a stray quote swallow the rows after it.
-- Trimming is a step of its own: inside nullif, planning time grows with the square of the columns.
{% from "sources/files/macros.sql" import aside, trimmed %}
{% macro others(place) %}concat(''{% for name in names %}{% if loop.index != place %}, r.cell_{{ loop.index }}{% endif %}{% endfor %}){% endmacro %}
{% set first_filled %}coalesce({% for name in names[:5] %}nullif(r.text_{{ loop.index }}, ''), {% endfor %}''){% endset %}
{# In a row of totals, the item's cell is empty, a count, or such as "All items". #}
{% macro sold() %}{% if "item" in roles %}coalesce(regexp_matches(r.text_{{ roles.index("item") + 1 }}, '^\pL') AND NOT regexp_matches(r.text_{{ roles.index("item") + 1 }}, '(?i)^(all|total)\b'), FALSE){% endif %}{% endmacro %}
WITH trimmed AS (
    SELECT
{% for name in names %}
        {{ trimmed("cell_%d" | safe % loop.index) | indent(8) }} AS text_{{ loop.index }},
{% endfor %}
        *,
        file_index
    FROM read_csv(
        [{{ paths }}],
        columns = { {% for name in names %}'cell_{{ loop.index }}': 'VARCHAR'{% if not loop.last %}, {% endif %}{% endfor %} },
        delim = {{ delimiter }}, quote = '"', escape = '"', skip = {{ skip }},
{% if short_rows %}
        -- DuckDB cannot both pad short rows and find quoted line breaks in parallel.
        null_padding = true, parallel = false,
{% endif %}
        header = false, auto_detect = false, hive_partitioning = false, buffer_size = 8000000
    )
)
SELECT
{% for name in names %}
    nullif(r.text_{{ loop.index }}, '') AS {{ name }},
{% endfor %}
{% if names | length == 1 %}
    CASE WHEN r.text_1 ^@ '```' THEN r.text_1 END AS sqlapriori_aside,
{% else %}
    coalesce(
{% for role in roles %}
{% if role == "id" or (loop.first and not role) %}
        {{ aside("r.text_%d" | safe % loop.index, others(loop.index), role == "id", sold()) | indent(4) }},
{% endif %}
{% endfor %}
        -- A row with no id may have the word in any of its first cells.
        CASE WHEN concat({% for role in roles %}{% if role == "id" or (loop.first and "id" not in roles) %}r.text_{{ loop.index }}, {% endif %}{% endfor %}'') = ''
            THEN {{ aside(first_filled, "''" | safe, false) | indent(8) }}
        END
    ) AS sqlapriori_aside,
{% endif %}
    CASE
{% if names[0].last >= ":" %}
        -- Most rows are told from all these by ids and dates that start with a digit.
        WHEN TRUE{% for role in roles %}{% if role == "id" or loop.first %} AND r.cell_{{ loop.index }} BETWEEN '#' AND ':' AND NOT contains(r.cell_{{ loop.index }}, ' '){% endif %}{% endfor %} THEN FALSE
{% endif %}
{% if header %}
        WHEN {% for text in header[:names | length] %}{% if not loop.first %} AND {% endif %}{% if text %}r.text_{{ loop.index }} = {{ text }}{% else %}r.text_{{ loop.index }} IS NULL{% endif %}{% endfor %} THEN TRUE
{% endif %}
        WHEN sqlapriori_aside IS NOT NULL THEN TRUE
        WHEN r.text_1 <> '' THEN FALSE
        ELSE trim({{ others(1) }}) = ''
    END AS sqlapriori_blank,
    r.file_index AS sqlapriori_file
FROM trimmed AS r
