SELECT count(*) FROM {{ lines.relation }}
