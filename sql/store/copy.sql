-- In: a scratch table. Out: its rows, to be stored.
SELECT * FROM {{ table }}
