"""The constructions, in the order in which they are resolved. Each reads a `Structure` and adds its facts."""

from pregroup.analysis.constructions import control, coordination, copulas, gapping, relatives, voice
from pregroup.analysis.constructions.expressions import join_fixed

CONSTRUCTIONS = (
    join_fixed,
    copulas.promote_copulas,
    gapping.find_remnants,
    coordination.regroup,
    relatives.find_relatives,
    voice.find_passives,
    coordination.find_sharing,
    control.find_controllers,
)
