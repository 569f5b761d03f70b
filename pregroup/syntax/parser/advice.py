"""The notice that there is a fast parser, for whoever has long waited for the default one."""

from __future__ import annotations

import logging
from time import process_time as clock

# About ten seconds of the accurate parser.
LONG_JOB_CHARACTERS = 200_000
# Where the parser has less of a job's time, as beside a prover, a faster one would save little.
PARSER_SHARE = 0.5

log = logging.getLogger(__name__)


class _Job:
    """The whole process is one job, since commands, workers and users' loops all parse in parts."""

    characters, seconds, start, is_advised = 0, 0.0, 0.0, False

    def filter(self, _: logging.LogRecord) -> bool:
        """Each worker relays its own notice to this logger, and only the first passes."""
        is_first, self.is_advised = not self.is_advised, True
        return is_first


job = _Job()
log.addFilter(job)


def count(characters: int, start: float) -> None:
    """Note so much more text, for which no parser was chosen, and whose parsing began at that `clock()`."""
    if not job.characters:
        job.seconds, job.start = 0.0, start
    now = clock()
    job.characters += characters
    job.seconds += now - start
    if job.characters > LONG_JOB_CHARACTERS:
        job.characters = 0
        if job.seconds >= PARSER_SHARE * (now - job.start):
            log.warning(
                'this is a long job for the accurate parser: pipeline="fast" (--pipeline fast) is several'
                " times as fast, and is right a little less often"
            )
