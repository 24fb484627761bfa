-- In: a JSON file. Out: its rows, typed from the first `sample`. Only the columns are looked at.
SELECT * FROM read_json(
    {{ path }}, sample_size = {{ sample }}, hive_partitioning = false,
    map_inference_threshold = -1, field_appearance_threshold = 0
)
