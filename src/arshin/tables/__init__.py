"""`read_table`: a user's CSV or Excel file, read as it was meant."""
