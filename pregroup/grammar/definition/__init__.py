"""Grammars as data: a TOML file enters, and a `Grammar` leaves, with its rules and its word entries.

A grammar that lists its words also gives the readings of a string, and generates sentences.
"""
