-- In: Parquet files. Out: their rows, with folders such as year=2024 as columns.
SELECT *, file_index AS sqlapriori_file
FROM read_parquet([{{ paths }}], union_by_name = true)
