"""The terms that a proof takes its sentences to mean."""
