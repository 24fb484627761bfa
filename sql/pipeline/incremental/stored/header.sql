-- The settings, the chosen thresholds and the settled lines' fingerprint, as JSON.
SELECT CAST({{ header }} AS TEXT) AS state
