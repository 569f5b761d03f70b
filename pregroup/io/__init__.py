"""Plumbing that knows no grammar: text files, tables, figure files, TeX, optional imports and the cluster."""
