"""What an agent can do with one chart: tools, SQL, the shell, and the trace of it all."""
