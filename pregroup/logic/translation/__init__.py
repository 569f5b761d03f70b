"""From sentences to logic: a fold over an article's frozen phrases, which gives a form whose scopes are open.

A rule is a function of a phrase and the region that its parts go in. It recurs only through the `Fold`, so
the modules import one way, from `translator` down.
"""
