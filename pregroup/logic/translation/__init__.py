"""From sentences to logic. An article's trees enter, and one form whose scopes are open leaves.

`grouping` makes a working copy of each tree, with the arguments that its analysis found, and with each name,
date, quantity and degree as one node. The rules that `translator` gathers then take that copy apart.
"""
