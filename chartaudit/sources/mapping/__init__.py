"""From a source's codes, units and words to the chart's. What is not mapped stays, and is accounted for."""
