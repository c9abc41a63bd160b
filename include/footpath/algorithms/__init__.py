"""Arrays of integer ids in, arrays out: no database, file or Airflow."""
