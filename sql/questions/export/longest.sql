-- In: the cells of a worksheet. Out: the most characters in any of each text column's, on DuckDB.
SELECT 0{% for name in texts %}, coalesce(max(length({{ name }})), 0){% endfor +%}
FROM ({{ rows }}
)
