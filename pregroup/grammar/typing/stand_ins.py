"""A word to hold an elided verb's tensor. In "Alice likes tea and Bob coffee", that is "and"."""

from pregroup.analysis.structure import Structure


def restore_verbs(sentence: Structure) -> None:
    """Make the conjunction of each gapped clause its verb. A clause that has none stays a phrase."""
    for conjunct in sentence.remnants:
        verb, stand_in = sentence.heads[conjunct], sentence.dependent(conjunct, "coordinator")
        first = sentence.dependents[conjunct][:1] == [stand_in]
        if (
            first
            and conjunct not in sentence.denials
            and verb < stand_in < conjunct
            and sentence.rules[conjunct].attach == "conjunct"
        ):
            _restore(sentence, verb, stand_in, conjunct)


def _restore(sentence: Structure, verb: int, stand_in: int, conjunct: int) -> None:
    rules = sentence.remnants[conjunct]
    # What lies beyond a remnant cannot stay with the conjunct, or its wires would cross that remnant's.
    low = max([stand_in, *(id for id in rules if id < conjunct)])
    high = min([len(sentence.heads), *(id for id in rules if id > conjunct)])
    beyond = [id for id in sentence.dependents[conjunct] if id != stand_in and not low < id < high]
    sentence.move(stand_in, verb, sentence.rules[conjunct])
    for id in (conjunct, *beyond):
        sentence.move(id, stand_in, rules.get(id))
    sentence.kinds[stand_in] = sentence.kinds[verb]
    sentence.lemmas[stand_in], sentence.tags[stand_in] = sentence.lemmas[verb], sentence.tags[verb]
    sentence.sharing[stand_in] = sentence.sharing.pop(conjunct)
    if conjunct in sentence.alternatives:
        sentence.alternatives.add(stand_in)
    if verb in sentence.passives:
        sentence.passives.add(stand_in)
