"""Terms to z3, and its models back to worlds."""
