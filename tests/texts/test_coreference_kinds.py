"""Kinds of reference that salience alone gets wrong, each with cases that it must not touch."""

import re

import pytest

import pregroup

# Words with the same number are one entity, and those with different numbers are not.
KINDS = {
    "a person with a prefix": [
        "Tom:1 is a poet. If a superhero:2 is American, he:2 is brave.",
        "Tom:1 is a poet. If a supermarket:2 is open, he:1 is happy.",
    ],
    "a thing that reports": [
        "They inspected the dam:1. The study:2 shows that it:1 is leaking.",
        "Ann bought some eggs:1. The labels:2 say that they:1 are fresh.",
        "We read about the drug:1. The article:2 claims it:1 works.",
        "We tested the bridge:1. The company:2 says that it:2 will pay.",
        "The letter:1 says that it:1 is a copy.",
    ],
    "the object of a purpose": [
        "Farmers:1 cover their:1 crops:2 to protect them:2.",
        "The club teaches children:1 to oil their:1 bikes:2 to keep them:2 running.",
        "The guards:1 followed the thieves:2 without catching them:2.",
        "Children:1 need coats:2 to keep them:1 warm.",
        "The bridge:1 was closed to repair it:1.",
    ],
    "it, which identifies": [
        "Who broke the vase:1? It:2 was the cat:2.",
        "What hit the roof:1? Was it:2 a branch:2?",
        "Someone opened the door:1. It:2 was a nurse:2.",
        "The phone:1 rang. It:2 was my sister:2. She:2 was angry.",
        "Ann:1 left. The phone:2 rang. It:1 was Ann:1.",
        "Who rang the bell:1? It:2 was not the nurse. The nurse:3 was asleep.",
        "Who rang the bell:1? It:1 is broken.",
        "Someone sent a parcel:1. It:1 was a gift.",
        "What is a quark:1? It:1 is a particle.",
        "The firm:1 grew. It:1 is the largest employer.",
    ],
    "someone addressed": [
        "Lena:1, you:1 are late.",
        pytest.param(
            "Honey:1, you:1 are late.",
            marks=pytest.mark.xfail(strict=True, reason="the parser takes the noun for an interjection"),
        ),
        "You:1 dropped your:1 keys, Tom:1.",
        "Ann:1, you:1 may sit. You:1 look tired. Bob:2, you:2 must stand.",
        'Ann:1 said, "Bob:2, you:2 are wrong."',
        "Thank you:1, Doctor Lee:1. Your:1 advice helped.",
        "Are you:1 ready, Professor Park:1?",
        "Ann:1 saw you:2.",
        "The bus:1 came. Zorblax:2, you:2 missed it:1. You:2 knew that it:1 was early.",
    ],
    "a place by its kind": [
        "Ann flew to Lisbon:1. The city:1 was quiet.",
        "We left Kyoto:1 and toured Peru:2. The country:2 is poor. The city:1 is rich.",
        "They crossed the Danube:1. The river:1 was cold.",
        "She lives in New York:1. The city:1 never sleeps.",
        "He settled in Quorvale:1. The village:1 had no school.",
        "He moved to France:1. The city:2 was hot.",
        "He left Madrid:1 for the city:2.",
        "She visited Rome:1. The city:2 of Milan is richer.",
    ],
    "the subject of a long sentence": [
        "Lady Anne:1 of Kent (Anne:1 Mary Louise; born 2 June 1950 in Dover) is the child of Henry Stone, "
        "Earl of Kent, and his wife Julia:2. Her:1 uncle was a judge.",
        "Peter:1 Novak (born 4 April 1960 in Brno, Moravia) is a painter of portraits, a teacher at the "
        "academy of arts in Prague, and the son of a miner from Ostrava and his friend Karl:2. "
        "His:1 work is famous.",
        "Maria:1 Costa, a singer from Porto with ten albums and three prizes, was born in a village near the "
        "coast to a fisherman and his wife Rosa:2. She:1 studied law.",
    ],
}


@pytest.mark.parametrize("marked", [text for texts in KINDS.values() for text in texts])
def test_phrases_are_linked_as_numbered(marked):
    text = pregroup.parse_text(re.sub(r":\d", "", marked))
    entities = {at: entity for entity in text.entities if not entity.members for at in entity.mentions}
    tokens = ((sentence, token) for sentence, tree in enumerate(text.trees) for token in tree.tokens)
    found, wanted = [], []
    for word, number in re.findall(r"(\w+)(?::(\d))?", marked):
        sentence, token = next(each for each in tokens if each[1].text == word)
        if number:
            found.append(entities[sentence, token.head if token.relation == "flat" else token.id])
            wanted.append(number)
    assert [found.index(entity) for entity in found] == [wanted.index(number) for number in wanted], str(text)
