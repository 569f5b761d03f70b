"""Pregroup types, their assignment to words, and their reduction."""
