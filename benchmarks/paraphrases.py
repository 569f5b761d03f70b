"""Cases in which a paraphrase in other words should be nearer than a reversal in the same words.

"The dog bit the man" should be nearer to "The hound nipped the guy" than to "The man bit the dog". The
pairs of words are model-written. Every other pair is for choosing settings, and the rest for the report.
"""

import random

CASES = 300
NOUNS = """dog/hound man/guy woman/lady child/kid doctor/physician lawyer/attorney teacher/instructor
student/pupil thief/burglar policeman/cop boy/lad cat/kitten king/monarch soldier/trooper sailor/seaman
customer/client boss/manager writer/author singer/vocalist chef/cook pilot/aviator horse/stallion
rabbit/bunny friend/buddy enemy/foe baby/infant father/dad mother/mom reporter/journalist guard/sentry
tourist/traveller worker/employee priest/clergyman prisoner/inmate judge/magistrate coach/trainer
driver/motorist merchant/trader pig/hog farmer/rancher"""
VERBS = """bit/nipped chased/pursued helped/assisted attacked/assaulted hit/struck pushed/shoved
watched/observed hired/employed praised/commended frightened/scared rescued/saved killed/murdered
hugged/embraced greeted/welcomed defeated/beat caught/captured phoned/called tricked/deceived hated/despised
loved/adored blamed/accused warned/cautioned insulted/offended annoyed/irritated chose/selected
protected/defended injured/hurt surprised/astonished mocked/ridiculed questioned/interrogated
forgave/pardoned left/abandoned"""


def cases(tuning: bool) -> list[tuple[str, str, str]]:
    """Each case's sentence, paraphrase and reversal."""
    draw = random.Random(0)
    nouns, verbs = ([pair.split("/") for pair in words.split()[tuning::2]] for words in (NOUNS, VERBS))
    found = []
    for _ in range(CASES):
        (agent, same_agent), (patient, same_patient) = draw.sample(nouns, 2)
        verb, same_verb = draw.choice(verbs)
        found.append(
            (
                f"The {agent} {verb} the {patient}.",
                f"The {same_agent} {same_verb} the {same_patient}.",
                f"The {patient} {verb} the {agent}.",
            )
        )
    return found
