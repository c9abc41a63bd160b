"""What all of Footpath's tasks share: the warehouse, which faults are retried, and who is told."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseOperator, Context
from airflow.sdk.exceptions import AirflowFailException

from footpath.errors import FootpathError, PassingError
from footpath.orchestration import notifiers
from footpath.orchestration.deployment import Deployment
from footpath.settings.operations import Operations

if TYPE_CHECKING:
    from sqlalchemy import Engine


class FootpathOperator(BaseOperator):
    site_name: str | None = None

    def __init__(self, *, deployment: Deployment, operations: Operations, **kwargs: Any) -> None:
        super().__init__(
            owner=operations.owner,
            retries=operations.retries,
            retry_delay=timedelta(seconds=operations.retry_seconds),
            retry_exponential_backoff=2,
            max_retry_delay=timedelta(hours=1),
            execution_timeout=timedelta(minutes=operations.timeout_minutes),
            pool=deployment.pool,
            # Backfills ignore the DAG's limits but not this one, which leaves slots to other sites.
            max_active_tis_per_dag=1,
            on_failure_callback=_report_failure,
            **kwargs,
        )
        self.deployment = deployment

    def work(self, engine: "Engine", context: Context) -> Any:
        raise NotImplementedError

    def execute(self, context: Context) -> Any:
        try:
            with self.deployment.warehouse() as engine:
                return self.work(engine, context)
        except PassingError:
            raise
        except FootpathError as error:
            self.log.error("%s", error)
            raise AirflowFailException(str(error)) from None

    def report_failure(self, context: Context) -> None:
        run = context["dag_run"]
        where = " ".join(filter(None, [self.dag_id, run.partition_key, self.task_id]))
        reason = context.get("exception") or "its process ended or stopped answering"
        self.notify(context, self.site_name, f"{where} failed: {reason}")

    def notify(self, context: Context, site: str | None, message: str) -> None:
        notifiers.send(self.deployment.notifiers_file, context, site, message)


def _report_failure(context: Any) -> None:
    context["task"].report_failure(context)
