-- In: a lookup for another engine. Out: its rows as text, which any engine can type.
SELECT CAST(COLUMNS(*) AS VARCHAR) FROM {{ table }}
