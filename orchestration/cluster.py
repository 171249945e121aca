"""Dagster on several machines: Postgres holds its storage, and Celery hands runs to workers through Redis."""

import os
from contextlib import closing
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from chartaudit.study.errors import BadInput
from chartaudit.study.settings import ClusterSettings

CONNECT_SECONDS = 10
QUEUE = "dagster"
STORAGE_VARIABLE = "CHARTAUDIT_DAGSTER_STORAGE"


def instance_settings(cluster: ClusterSettings, local: dict[str, Any]) -> dict[str, Any]:
    """dagster.yaml for a cluster. It names variables, so no password is written or passed on."""
    # Dagster's driver is no longer SQLAlchemy's default.
    os.environ[STORAGE_VARIABLE] = require_postgres(cluster).replace("://", "+psycopg2://", 1)
    redis = {"env": cluster.redis_url_env}
    return local | {
        "storage": {"postgres": {"postgres_url": {"env": STORAGE_VARIABLE}}},
        "run_launcher": {
            "module": "orchestration.cluster_launcher",
            "class": "Launcher",
            "config": {"broker": redis, "backend": dict(redis), "default_queue": QUEUE},
        },
        # The workers' number is the limit.
        "concurrency": local["concurrency"] | {"runs": {"max_concurrent_runs": -1}},
    }


def require_postgres(cluster: ClusterSettings) -> str:
    """Returns its address."""
    url = _url(cluster.postgres_url_env, "postgresql")
    import psycopg2

    try:
        with closing(psycopg2.connect(url, connect_timeout=CONNECT_SECONDS)):
            pass
    except psycopg2.Error as error:
        refused = "authentication failed" in str(error) or "no password" in str(error)
        raise _unusable("Postgres", cluster.postgres_url_env, refused) from None
    return url


def require_redis(cluster: ClusterSettings) -> str:
    """Returns its address."""
    url = _url(cluster.redis_url_env, "redis", "rediss")
    import redis

    try:
        with redis.Redis.from_url(url, socket_timeout=CONNECT_SECONDS) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise _unusable(
            "Redis", cluster.redis_url_env, isinstance(error, redis.AuthenticationError)
        ) from None
    return url


def _url(variable: str, *schemes: str) -> str:
    if not all(map(find_spec, ("dagster_celery", "dagster_postgres", "redis"))):
        raise BadInput("[cluster] needs the cluster extra. Install chartaudit again, as chartaudit[cluster].")
    url = os.environ.get(variable, "")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.port != 0 and parts.netloc.count("@") <= 1
    except ValueError:
        sound = False
    if not sound:
        raise BadInput(
            f"[cluster] needs {variable} set to {schemes[0]}://USER:PASSWORD@HOST:PORT/DB, "
            "with any special character in the password percent-encoded."
        )
    return url


def _unusable(server: str, variable: str, refused: bool) -> BadInput:
    """The client's own message can quote the address, password included."""
    if refused:
        return BadInput(f"{server} refused the user or password in {variable}. Correct them.")
    return BadInput(f"Cannot use {server} at the address in {variable}. Start it, or correct the address.")
