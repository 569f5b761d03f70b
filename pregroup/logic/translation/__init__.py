"""From sentences to logic. An article's trees enter, and one form whose scopes are open leaves."""
