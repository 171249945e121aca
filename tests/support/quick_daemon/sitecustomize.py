"""Dagster's daemon looks at backfills every 30 seconds, and has no setting for that."""

import sys

if "dagster._daemon" in sys.orig_argv:
    from dagster._daemon import controller

    controller.DEFAULT_DAEMON_INTERVAL_SECONDS = 3
