"""The constructions, in the order in which they are resolved. Each reads a `Structure` and adds its facts."""

from pregroup.analysis.constructions import (
    control,
    coordination,
    copulas,
    gapping,
    polarity,
    relatives,
    voice,
)
from pregroup.analysis.constructions.expressions import join_fixed, join_not_only
from pregroup.analysis.constructions.numbers import join_numerals

# Each is tried in a sentence that has the cue beside it, one of `scheme.CUES`.
CONSTRUCTIONS = (
    ("numeral", join_numerals),
    ("fixed", join_fixed),
    ("only", join_not_only),
    ("copula", copulas.promote_copulas),
    ("remnant", gapping.find_remnants),
    ("polarity", polarity.bracket),
    ("polarity", gapping.find_lone_remnants),
    ("conjunct", coordination.regroup),
    ("relative", relatives.find_relatives),
    ("passive", voice.find_passives),
    ("past_participle", voice.find_bare_passives),
    ("conjunct", coordination.find_sharing),
    ("polarity", polarity.find_polarity),
    ("control", control.find_controllers),
)
