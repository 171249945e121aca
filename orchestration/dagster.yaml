telemetry:
  enabled: false

nux:
  enabled: false

# What steps print can hold patient data, so Dagster keeps none of it.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

python_logs:
  python_log_level: WARNING

run_coordinator:
  module: orchestration.run_queue
  class: Queue

run_launcher:
  module: orchestration.local_launcher
  class: Launcher

# DuckDB takes one writer, so a run that needs the warehouse waits in the queue for the one before it.
concurrency:
  pools:
    default_limit: 1
    granularity: run
  # Each run is a process of up to half a gigabyte.
  runs:
    max_concurrent_runs: 6
