"""What every layer shares: errors, options, progress, scratch folders and SQL templates."""
