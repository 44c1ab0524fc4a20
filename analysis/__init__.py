"""Benchmarks, exports, reports, tuning and the papers' experiments."""
