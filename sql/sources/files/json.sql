-- In: JSON files with the same keys. Out: their rows, each value as trimmed text or a list of it.
{% from "sources/files/macros.sql" import aside, tidy %}
SELECT
{% for key, name, is_list in columns %}
{% if is_list %}
    list_transform(r.{{ key }}, lambda part: nullif(trim({{ tidy("part" | safe) }}), '')) AS {{ name }},
{% else %}
{% set cell %}r.{{ key }}{% endset %}
    nullif(trim({{ tidy(cell) }}), '') AS {{ name }},
{% endif %}
{% endfor %}
{% if "id" in roles and "item" in roles %}
{% set id %}r.{{ columns[roles.index("id")][0] }}{% endset %}
{% set item %}r.{{ columns[roles.index("item")][0] }}{% endset %}
    CASE WHEN coalesce(CAST({{ item }} AS VARCHAR), '') IN ('', '[]')
        THEN {{ aside(id, "'.'" | safe, true) | indent(4) }}
    END AS sqlapriori_aside,
{% else %}
    CAST(NULL AS VARCHAR) AS sqlapriori_aside,
{% endif %}
    sqlapriori_aside IS NOT NULL AS sqlapriori_blank,
    r.file_index AS sqlapriori_file
FROM read_json(
    [{{ paths }}],
    columns = { {% for key, name, is_list in columns %}{{ key }}: 'VARCHAR{% if is_list %}[]{% endif %}'{% if not loop.last %}, {% endif %}{% endfor %} },
    records = {{ records }}, format = {{ format }}, hive_partitioning = false
) AS r
