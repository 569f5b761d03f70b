"""Stories in the manner of the bAbI tasks, from a simulation, at any length.

Each kind is a function from a random generator and a number of sentences to (story, question, answer).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

PEOPLE = {"Mary": "she", "Sandra": "she", "John": "he", "Daniel": "he"}
PLACES = ["bathroom", "bedroom", "garden", "hallway", "kitchen", "office"]
THINGS = ["apple", "football", "milk"]
MOVES = ["went", "moved", "journeyed", "travelled", "went back"]
LATER = ["Then", "After that", "Afterwards", "Following that"]
TAKES, DROPS = ["got", "grabbed", "picked up", "took"], ["dropped", "discarded", "put down", "left"]
GIVES = ["gave", "handed", "passed"]

Example = tuple[str, str, str]


def moving(
    random: Random, length: int, together: int = 1, pronouns: bool = False, polar: bool = False
) -> Example:
    story: list[str] = []
    where: dict[str, str] = {}
    while len(story) < length:
        who = random.sample(list(PEOPLE), together)
        pronoun = "they" if together > 1 else PEOPLE[who[0]]
        for subject in [" and ".join(who), f"{random.choice(LATER)} {pronoun}"][: 1 + pronouns]:
            place = random.choice([place for place in PLACES if place not in map(where.get, who)])
            story.append(f"{subject} {random.choice(MOVES)} to the {place}.")
            where |= dict.fromkeys(who, place)
    person = random.choice(list(where))
    if not polar:
        return " ".join(story), f"Where is {person}?", where[person]
    place = random.choice([where[person], random.choice([p for p in PLACES if p != where[person]])])
    return " ".join(story), f"Is {person} in the {place}?", "yes" if place == where[person] else "no"


def hedging(random: Random, length: int, doubt: bool) -> Example:
    """Someone is said not to be in a place or, with `doubt`, to be in one of two."""
    story, known = [], {}
    for _ in range(length):
        person, (place, other) = random.choice(list(PEOPLE)), random.sample(PLACES, 2)
        if random.random() < 0.6:
            story.append(
                f"{person} {random.choice([*(f'{verb} to' for verb in MOVES), 'is in'])} the {place}."
            )
            known[person] = {place: "yes", other: "no"}
        elif doubt:
            story.append(f"{person} is either in the {place} or the {other}.")
            third = random.choice([each for each in PLACES if each not in (place, other)])
            known[person] = {place: "maybe", other: "maybe", third: "no"}
        else:
            story.append(f"{person} is {random.choice(['not', 'no longer'])} in the {place}.")
            known[person] = {place: "no"}
    person = random.choice(list(known))
    place, answer = random.choice(list(known[person].items()))
    return " ".join(story), f"Is {person} in the {place}?", answer


def carrying(random: Random, length: int, asked: str) -> Example:
    """People move, take, drop and give things. What is `asked` is where, how many, what, or who gave."""
    story: list[str] = []
    where, holder, gifts, handled = {}, {}, {}, []
    while len(story) < length or not (gifts if asked == "who" else set(handled) & set(where)):
        (person, other), thing = random.sample(list(PEOPLE), 2), random.choice(THINGS)
        if random.random() < 0.25 or person not in where:
            where[person] = random.choice([place for place in PLACES if place != where.get(person)])
            where |= {each: where[person] for each in holder if holder[each] == person}
            story.append(f"{person} {random.choice(MOVES)} to the {where[person]}.")
        elif holder.get(thing) == person and asked == "who" and random.random() < 0.8:
            story.append(f"{person} {random.choice(GIVES)} the {thing} to {other}.")
            holder[thing], gifts[thing] = other, (person, other)
        elif holder.get(thing) == person:
            story.append(f"{person} {random.choice(DROPS)} the {holder.pop(thing) and thing}.")
        elif thing not in holder and (asked != "where" or where.get(thing, where[person]) == where[person]):
            story.append(f"{person} {random.choice(TAKES)} the {thing}{random.choice(['', ' there'])}.")
            holder[thing], where[thing] = person, where[person]
            handled.append(thing if asked == "where" else person)
    if asked == "who":
        thing, (giver, taker) = random.choice(list(gifts.items()))
        questions = [(f"Who gave the {thing} to {taker}?", giver), (f"Who received the {thing}?", taker)]
        return " ".join(story), *random.choice([*questions, (f"Who did {giver} give the {thing} to?", taker)])
    topic = random.choice(handled)
    held = [thing for thing in THINGS if holder.get(thing) == topic]
    return " ".join(story), *{
        "where": (f"Where is the {topic}?", where[topic]),
        "how many": (f"How many objects is {topic} carrying?", ["none", "one", "two", "three"][len(held)]),
        "what": (f"What is {topic} carrying?", ",".join(held) or "nothing"),
    }[asked]


def directions(random: Random, length: int) -> Example:
    (middle, first, second), axis = (
        random.sample(PLACES, 3),
        random.choice(["north south", "east west"]).split(),
    )
    facts = [(first, axis[0], middle), (second, axis[1], middle)]
    facts = [random.choice([(a, way, b), (b, axis[way == axis[0]], a)]) for a, way, b in facts]
    random.shuffle(facts)
    story = " ".join(f"The {a} is {way} of the {b}." for a, way, b in facts)
    a, way, b = random.choice(facts)
    return story, *random.choice([(f"What is {way} of the {b}?", a), (f"What is the {a} {way} of?", b)])


def deduction(random: Random, length: int) -> Example:
    plurals = {"mouse": "mice", "wolf": "wolves", "cat": "cats", "sheep": "sheep"}
    fears = {kind: random.choice([other for other in plurals if other != kind]) for kind in plurals}
    kinds = {name: random.choice(list(plurals)) for name in ("Emily", "Gertrude", "Jessica", "Winona")}
    story = [f"{plurals[kind].capitalize()} are afraid of {plurals[fears[kind]]}." for kind in fears]
    story += [f"{name} is a {kind}." for name, kind in kinds.items()]
    random.shuffle(story)
    name = random.choice(list(kinds))
    return " ".join(story), f"What is {name.lower()} afraid of?", fears[kinds[name]]


def induction(random: Random, length: int) -> Example:
    kinds, names = ["swan", "lion", "frog", "rhino"], ["Lily", "Bernhard", "Greg", "Julius", "Brian"]
    colours = {kind: random.choice(["white", "green", "gray", "yellow"]) for kind in kinds}
    *known, asked = random.sample(names, len(names))
    are = {name: random.choice(kinds) for name in known}
    story = [f"{name} is {what}." for name, kind in are.items() for what in (f"a {kind}", colours[kind])]
    random.shuffle(story)
    kind = random.choice(list(are.values()))
    return " ".join([*story, f"{asked} is a {kind}."]), f"What color is {asked}?", colours[kind]


def times(random: Random, length: int) -> Example:
    """The days of two people, told out of order."""
    whens = ["yesterday", "this morning", "this afternoon", "this evening"]
    days = {person: random.sample(PLACES, random.randint(2, 4)) for person in random.sample(list(PEOPLE), 2)}
    story = []
    for person, places in days.items():
        for when, place in zip(whens[random.randint(0, 4 - len(places)) :], places, strict=False):
            move = f"{person} {random.choice(MOVES)} to the {place}"
            story.append(random.choice([f"{move} {when}.", f"{when.capitalize()} {move}."]))
    random.shuffle(story)
    step = random.randrange(1, len(places))
    return " ".join(story), f"Where was {person} before the {places[step]}?", places[step - 1]


# By the number of the task that each is like.
KINDS: dict[int, Callable[[Random, int], Example]] = {
    1: moving,
    2: partial(carrying, asked="where"),
    4: directions,
    5: partial(carrying, asked="who"),
    6: partial(moving, polar=True),
    7: partial(carrying, asked="how many"),
    8: partial(carrying, asked="what"),
    9: partial(hedging, doubt=False),
    10: partial(hedging, doubt=True),
    11: partial(moving, pronouns=True),
    12: partial(moving, together=2),
    13: partial(moving, together=2, pronouns=True),
    14: times,
    15: deduction,
    16: induction,
}


def stories(task: int, count: int, lengths: range, seed: int) -> list[Example]:
    random = Random(seed)
    return [KINDS[task](random, random.choice(lengths)) for _ in range(count)]
