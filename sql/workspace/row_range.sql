-- In: a table. Out: the range of its row numbers, which within a transaction do not start at 0.
SELECT min(rowid), max(rowid) + 1 FROM {{ table }}
