"""The notice that there is a fast parser, for whoever has long waited for the default one."""

from __future__ import annotations

import logging

# About ten seconds of the accurate parser.
LONG_JOB_CHARACTERS = 200_000

log = logging.getLogger(__name__)


class _Job:
    """The whole process is one job, since commands, workers and users' loops all parse in parts."""

    characters, is_advised = 0, False

    def filter(self, _: logging.LogRecord) -> bool:
        """Each worker relays its own notice to this logger, and only the first passes."""
        is_first, self.is_advised = not self.is_advised, True
        return is_first


job = _Job()
log.addFilter(job)


def count(characters: int) -> None:
    """Note so much more text, for which no parser was chosen."""
    job.characters += characters
    if job.characters > LONG_JOB_CHARACTERS:
        log.warning(
            'this is a long job for the accurate parser: pipeline="fast" (--pipeline fast) is several times'
            " as fast, and is right a little less often"
        )
