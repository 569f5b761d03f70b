"""The learner of the roles model: an affine lexicon, a corpus, a teacher and WordNet in; a lexicon out."""
