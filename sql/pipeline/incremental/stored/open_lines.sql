-- The lines with the highest mark or none, which more may yet join.
SELECT * FROM {{ state.open_lines }}
