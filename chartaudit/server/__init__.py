"""`chartaudit serve`: one outside system's episodes, many at once, over MCP and plain HTTP."""
