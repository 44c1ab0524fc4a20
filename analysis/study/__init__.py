"""A study's analysis: from its journals to outcomes, comparisons and power."""
