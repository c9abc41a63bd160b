"""The settings in sites.yaml, one module for each section."""
