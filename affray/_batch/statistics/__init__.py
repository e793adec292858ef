"""From the rows of played battles to totals, intervals and a summary."""
