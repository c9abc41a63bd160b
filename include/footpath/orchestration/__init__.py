"""Footpath in Airflow: its DAGs, and the Airflow that lives in a home."""
