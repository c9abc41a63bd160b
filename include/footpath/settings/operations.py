"""How Airflow runs the site."""

from footpath.settings.section import Section


class Operations(Section):
    pass
