"""What every admin is built from. Importing this registers nothing."""
