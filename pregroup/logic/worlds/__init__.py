"""Finite worlds. A term and a table of facts enter, and a truth value or an answer leaves."""
