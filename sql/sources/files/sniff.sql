-- In: the first lines of a text file, and the same lines run together as one.
-- Out: the delimiter, and whether the first row may be a header.
-- The sniffer expects rows of one length, which baskets are not: as one line, they cannot differ.
{% macro sniffed(path) -%}
sniff_csv({{ path }}, quote = '', comment = '', hive_partitioning = false)
{%- endmacro %}
SELECT coalesce(t.Delimiter, l.Delimiter), coalesce(t.HasHeader OR t.SkipRows > 0, TRUE)
FROM {{ sniffed(line) }} AS l
LEFT JOIN {{ sniffed(table) }} AS t ON len(t.Columns) > 1 AND 2 * t.SkipRows < {{ lines }}
