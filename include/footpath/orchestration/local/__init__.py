"""The Airflow that `footpath up` runs on one machine."""
