"""Reading a hospital's files into the chart's tables, and checking them."""
