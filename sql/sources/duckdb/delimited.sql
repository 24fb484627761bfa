-- In: CSV files with the same columns. Out: their rows as trimmed text, an empty cell being NULL.
-- A row is blank if it has no value, or repeats the header, as where files were joined.
-- The parser is strict, because a lenient one lets a stray quote swallow the rows after it.
-- Trimming is a step of its own: inside nullif, planning time grows with the square of the columns.
WITH trimmed AS (
    SELECT
{% for name in names %}
        trim(cell_{{ loop.index }}) AS text_{{ loop.index }},
{% endfor %}
        file_index
    FROM read_csv(
        [{{ paths }}],
        columns = { {% for name in names %}'cell_{{ loop.index }}': 'VARCHAR'{% if not loop.last %}, {% endif %}{% endfor %} },
        delim = {{ delimiter }}, quote = '"', escape = '"', skip = {{ skip }},
{% if short_rows %}
        -- DuckDB cannot both pad short rows and find quoted line breaks in parallel.
        null_padding = true, parallel = false,
{% endif %}
        header = false, auto_detect = false, hive_partitioning = false, buffer_size = {{ buffer }}
    )
)
SELECT
{% for name in names %}
    nullif(r.text_{{ loop.index }}, '') AS {{ name }},
{% endfor %}
    CASE
{% if header %}
        WHEN {% for text in header[:3] %}{% if not loop.first %} AND {% endif %}{% if text %}r.text_{{ loop.index }} = {{ text }}{% else %}r.text_{{ loop.index }} IS NULL{% endif %}{% endfor %} THEN TRUE
{% endif %}
        WHEN r.text_1 <> '' THEN FALSE
        ELSE concat({{ numbered("r.text", names | length) }}) = ''
    END AS sqlapriori_blank,
    r.file_index AS sqlapriori_file
FROM trimmed AS r
