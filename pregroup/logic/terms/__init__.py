"""Typed lambda terms: the ontology's constants, type inference, and reading and printing.

Text in the paper's notation enters or leaves. Nothing here knows a sentence or a world.
"""
