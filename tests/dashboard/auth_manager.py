"""Airflow's simple login has roles only. This adds what FAB or Keycloak have: rights per DAG."""

from airflow.api_fastapi.auth.managers.simple.simple_auth_manager import SimpleAuthManager


class GuestMayNotReadShop(SimpleAuthManager):
    def is_authorized_dag(self, *, user, details=None, **request):
        if user.get_name() == "guest" and details and details.id == "footpath_shop":
            return False
        return super().is_authorized_dag(user=user, details=details, **request)
