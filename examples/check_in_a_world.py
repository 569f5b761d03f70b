"""Check sentences in a small world: their readings, truth values, evidence and answers."""

from pregroup import logic

world = logic.World.from_dict(
    {
        "entities": ["alice", "bob", "emma", "ulysses"],
        "props": {"student": ["alice", "bob"], "book": ["emma", "ulysses"], "famous": ["ulysses"]},
        "relns": {"read": [["alice", "emma"], ["bob", "ulysses"]]},
        "measures": {"length": {"emma": 474, "ulysses": 730}},
    }
)

# Each student read a book, but no one book was read by both: the world tells the readings apart.
for reading in logic.readings("Every student read a book."):
    print(world.evaluate(reading), reading)

for text in ["Ulysses is the longest book.", "Alice read a book. It is famous.", "Most books are famous."]:
    reading = logic.readings(text)[0]
    print(f"{world.evaluate(reading)} {text}", *world.evidence(reading), sep="\n  ")

print("Who read a famous book?", world.answer(logic.readings("Who read a famous book?")[0]))
