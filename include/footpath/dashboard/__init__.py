"""One dashboard, served in the Airflow UI or written as one HTML file."""
