"""The roles model, which is the default: a Diagram enters, and a Network of words and edges leaves."""
