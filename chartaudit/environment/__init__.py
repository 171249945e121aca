"""What an agent can do with one chart: the tools, SQL and the shell."""
