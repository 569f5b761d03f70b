"""Quantifier scope. A form whose scopes are open enters, and a closed term for each scoping leaves."""
