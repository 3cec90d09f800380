"""Models of one language pair, and the parts that the tasks share."""
