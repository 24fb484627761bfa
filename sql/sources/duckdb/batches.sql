-- In: a file with a batch of Python baskets on each line. Out: one row for each basket, in order.
SELECT {% if has_nulls %}list_filter(basket, lambda item: item IS NOT NULL){% else %}basket{% endif %} AS items
FROM (
    SELECT unnest(baskets) AS basket
    FROM read_json(
        {{ path }}, columns = {'baskets': {{ type ~ "[][]" }} }, auto_detect = false, records = true,
        format = 'newline_delimited', hive_partitioning = false, maximum_object_size = {{ longest }}
    )
)
