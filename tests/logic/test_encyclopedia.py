"""Names, dates, places and parentheses, and the term of a whole article."""

import logging
import pickle
import re

import pytest

import pregroup
from pregroup import limits
from pregroup.logic import UntreatedError, World, read_term, readings


def first(text):
    return readings(text)[0]


@pytest.mark.parametrize(
    ("sentence", "predicates"),
    [
        ("Ann was born on 4 May 1950.", "ann bear on 4-may-1950"),
        ("Ann died on May 4, 1950.", "ann die on 4-may-1950"),
        ("It was the first production to be made in Florida.", "it production make in florida precede"),
        ("Ann died in June 1950.", "ann die in june-1950"),
        ("The mill closed in the late 1820s.", "mill close in late-1820s"),
        ("The mill closed in the 19th century.", "mill close in 19th-century"),
        ("Ann won the 1990 elections.", "ann win election of"),
        ("Ann joined the Bank of England.", "ann join bank-of-england"),
        ("Ann visited the United States.", "ann visit united-states"),
        ("Ann met Ludwig van Beethoven.", "ann meet ludwig-van-beethoven"),
        ('Ann met Benigno S. "Ninoy" Aquino.', "ann meet benigno-s-ninoy-aquino"),
        ('Ann wrote "Three Men in a Boat".', "ann write three-men-in-a-boat"),
        ("It crosses Africa, the Indian Ocean, Asia and Peru.", "it cross africa indian-ocean asia peru"),
        ("Ann is a post-romantic composer.", "ann post-romantic composer"),
        ("Ann is a Northern Irish poet.", "ann northern-irish poet"),
        ("Ann toured Central and Southern Italy.", "ann tour central-and-southern-italy"),
        ("Ann joined the Committee on Climate Change.", "ann join committee-on-climate-change"),
        ("Ann comes from Delft, the Netherlands.", "ann come from delft in netherlands"),
        ("Ann wrote a children's book.", "ann write children's-book"),
        ("Ann died shortly after the war.", "ann die shortly-after war"),
        ("Ann crossed the Balkans.", "ann cross balkans"),
        ("Ann left a year later.", "ann leave a-year-later"),
        ("Ann visited the city of Paris.", "ann visit city paris"),
        ("The village lies 5 km north of Rome.", "village lie 5-km-north-of rome"),
        ("Ann Lee (born 4 May 1950) is a poet.", "ann-lee born 4-may-1950 poet"),
        ("Beyond the River is a 1950 play.", "beyond-the-river play of"),
        ("Three Pine Lakes was a show.", "three-pine-lakes show"),
        ("Ann Lee, Painter is a film.", "ann-lee-painter film"),
        ("Austin, Texas is a city.", "austin in texas city"),
        ("Today, Ann is a poet.", "today ann poet at"),
        ('"I\'ll Call You Later" is a song.', "i'll-call-you-later song"),
        ("Ann is a Roman Catholic priest.", "ann roman-catholic priest"),
        ("Ann saw a British TV series.", "ann see british tv-series"),
        ("Ann saw the White Cliffs of Dover.", "ann see white-cliffs-of-dover"),
        ("Ann left the Ohio Department of Health.", "ann leave ohio-department-of-health"),
        ("Ann left the Nord Department of France.", "ann leave nord-department of france"),
        ("Ann saw AC/DC.", "ann see ac/dc"),
        ("Ann visited Trinidad and Tobago.", "ann visit trinidad-and-tobago"),
        ("Ann visited Peru and Chile.", "ann visit peru chile"),
        ("The church is named for Alfred the Great.", "church name for alfred-the-great"),
        ("Ann joined the Irish National Women's Team.", "ann join irish-national-women's-team"),
        ("Ann won the women's final.", "ann win women's-final"),
        ("Ann stole the women's bags.", "ann steal woman have bag"),
        ("Ann lives at 12-14 Mill Street.", "ann live at 12-14-mill-street"),
        ("The game ended in a 3-1 victory.", "game end in 3-1-victory"),
        ("Ann founded a hip hop band.", "ann found hip-hop-band"),
        ("Ann lives on the north west coast.", "ann live on north-west coast"),
        ("Ann visited the southern city of Arles.", "ann visit city southern arles"),
        ("Ann is referred to as a poet.", "ann refer-to as poet"),
        ("Ann saw between 60 and 100 goats.", "ann see goat"),
        ("Ann coached a track and field team.", "ann coach track-and-field-team"),
        ("Ann joined a sixth level league.", "ann join sixth-level-league"),
        ("Ann owns a non smoking hotel.", "ann own non-smoking-hotel"),
        ("Ann drives a Porsche 911.", "ann drive porsche-911"),
        ("Ann is a singer/songwriter.", "ann singer/songwriter"),
        ("Ann is a founding member.", "ann founding member"),
        ("Ann won the 1988 Tour de France.", "ann win 1988-tour-de-france"),
        ("Jack's Diner is a restaurant.", "jack's-diner restaurant"),
        ("Painted Head is a film.", "painted-head film"),
        ('"Because You Left" is an episode.', "because-you-left episode"),
        ("Reproduction (or procreation) is a process.", "reproduction (or-procreation) process"),
        ("Ann led the Health and Human Services Agency.", "ann lead health-and-human-services-agency"),
        ("Ann thanked the FBI and Port Authority.", "ann thank fbi port-authority"),
        ("It lies on Main and School Streets.", "it lie on main-and-school-streets"),
        ("Ann toured Central and North America.", "ann tour central-and-north-america"),
        ("Ann fought in the Seven Years' War.", "ann fight in seven-years'-war"),
        ("Ann met France's President.", "ann meet france have president"),
        ("Ann cited Roe v. Wade.", "ann cite roe-v-wade"),
        ("Ann joined a New York-based firm.", "ann join new-york-based firm"),
        ('Moon River" quotes "A Long Row".', "moon-river quote a-long-row"),
        ("The song reached the top 40.", "song reach top-40"),
        ("Ann had a top ten hit.", "ann have top-ten-hit"),
        ("Ann specializes in the 400 metres hurdles.", "ann specialize in 400-metre-hurdle"),
        ("It grew in the 19th and early 20th centuries.", "it grow in 19th-and-early-20th-centuries"),
        ("It has stood since at least the late 1970s.", "it stand since-at-least late-1970s"),
        ("It stood as recently as 1519.", "it stand as-recently-as"),
        ("Ann left less than a month before the war.", "ann leave less-than-a-month-before war"),
        ("Ann ran for the first time in 2008.", "ann run for-the-first-time in"),
        ("The club meets at least twice a year.", "club meet per-year"),
        ("Ann swims three times a week.", "ann swim per-week"),
        ("Ann assumed de facto leadership.", "ann assume de-facto leadership"),
        ("A register, also referred to as a till, is a device.", "register refer-to as till device"),
        ("The list is sorted by city.", "list sort by city"),
        ("The list was sorted by a clerk.", "list sort clerk"),
        ("It is known by the name Bombay.", "it know by name bombay"),
        ("Since its founding, the town has grown.", "town grow since have founding"),
        ("It was sold on May 2, 2006, as their debut.", "it sell on 2-may-2006 as they have debut"),
        ("Perhaps Ann is a poet.", "ann poet possible-poet"),
    ],
)
def test_what_is_one_thing_is_one_predicate(sentence, predicates):
    assert first(sentence).predicates == set(predicates.split())


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        (
            "It is a brigade of the Royal Artillery which fought.",
            "some (λx prop it x) (λx some (λy prop royal-artillery y)"
            " (λy prop brigade x, reln of x y, prop fight x))",
        ),
        (
            "A girl, who is little, with blond hair smiled.",
            "some (λx prop girl x, prop little x, some (λy prop hair y, prop blond y) (λy reln with x y))"
            " (λx prop smile x)",
        ),
        (
            "It is a single by Irish singer and actress Ann Lee.",
            "some (λx prop it x) (λx prop single x,"
            " some (λy prop singer y, prop irish y, prop actress y, prop ann-lee y) (λy reln by x y))",
        ),
        (
            "It is a song written mainly by Ann.",
            "some (λx prop it x)"
            " (λx some (λy prop ann y) (λy prop song x, holds-in mainly (reln write y x)))",
        ),
        (
            "It is in the Town of Southeast, of which Brewster is part.",
            "some (λx prop it x) (λx some (λy prop town-of-southeast y,"
            " some (λz prop brewster z) (λz prop part z, reln of z y)) (λy reln in x y))",
        ),
        (
            "The northern and southern borders are long.",
            "ratio= 1 (λx prop border x, (prop northern x ∨ prop southern x)) (λx prop long x)",
        ),
        (
            "Bob was born in Moscow, the son of Tom.",
            "some (λx prop bob x, some (λy prop tom y) (λy prop son x, reln of x y))"
            " (λx some (λy prop moscow y) (λy some (λz true) (λz some (λe bear e z x) (λe reln in e y))))",
        ),
        (
            "Ann is a sailor from the Netherlands who won.",
            "some (λx prop ann x) (λx some (λy prop netherlands y)"
            " (λy prop sailor x, reln from x y, prop win x))",
        ),
        ("These are dogs.", "ratio= 1 (λx prop this x) (λx prop dog x)"),
    ],
)
def test_a_modifier_is_said_of_a_word_that_can_have_it(sentence, term):
    assert first(sentence) == read_term(term)


def test_what_an_agent_did_it_for_is_said_of_the_deed():
    facts = {"entities": ["game", "acme", "amiga"], "props": {"game": ["game"], "gargoyle-games": ["acme"]}}
    facts["props"]["amstrad-cpc"] = ["amiga"]
    facts["events"] = [{"id": "e", "predicate": "develop", "args": ["acme", "game"]}]
    term = first("The game was developed by Gargoyle Games for the Amstrad CPC.")
    worlds = [World.from_dict({**facts, "relns": {"for": [[holder, "amiga"]]}}) for holder in ("e", "acme")]
    assert [world.evaluate(term) for world in worlds] == [True, False]


def test_a_long_sentence_whose_parse_is_a_wild_guess_is_refused_unless_its_tree_is_given():
    text = (
        "Bob saw the man with the dog in the park on the hill by the road with a stick near the house of"
        " the friend and the son with the car from the town at the end of the day and the night in May."
    )
    tree = pregroup.parse(text).tree
    assert tree.confidence < 0.05
    with pytest.raises(UntreatedError, match="probably wrong"):
        readings(text)
    assert "see" in first(tree).predicates
    article = pickle.loads(pickle.dumps(readings(["Ann sleeps.", text])))  # noqa: S301
    assert list(article.untreated) == [2] and "sleep" in article[0].predicates


def test_the_years_of_a_life_are_its_bearers():
    assert first("Ann Lee (1901 - 1980) was a poet.") == read_term(
        "some (λx prop ann-lee x, reln from x 1901, reln until x 1980) (λx prop poet x)"
    )


@pytest.mark.parametrize(("year", "truth"), [("1900", True), ("1903", True), ("1850", False)])
def test_a_rough_year_is_one_near_it(year, truth):
    world = {"entities": ["mill", year], "props": {"open": ["mill"]}, "relns": {"in": [["mill", year]]}}
    assert World.from_dict(world).evaluate(first("The mill opened in about 1900.")) == truth


def test_another_parenthesis_is_an_opaque_property():
    assert first("Kotam (also, Ketam) is a village.") == read_term(
        'some (λx prop kotam x, prop "(also,-ketam)" x) (λx prop village x)'
    )


def test_a_sentence_with_no_term_is_reported_in_its_place(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("pregroup"), "propagate", True)
    found = readings("Ann owns a dog. Ann and Bob like tea and coffee respectively. It barks.")
    assert list(found.untreated) == [2] and "sentence 2 is left opaque" in caplog.text
    lines = found[0].show(width=200).splitlines()
    assert ["own" in lines[0], "respectively" in lines[1], "bark" in lines[2]] == [True] * 3


def test_a_pronoun_takes_what_agrees():
    said = "The college has a tradition of service. {} was founded in 1850."
    assert first(said.format("It")) == first(said.format("It[antecedent=college]"))
    assert first(said.format("It")) != first(said.format("It[antecedent=service]"))


@pytest.mark.parametrize(
    "sentence",
    [
        "Ann and Bob like tea and coffee respectively.",
        "Ann has three sons, two of whom smoke.",
        "Ann saw two men, one in blue and one in white.",
    ],
)
def test_what_is_not_treated_is_refused(sentence):
    with pytest.raises(UntreatedError):
        readings(sentence)


ARTICLE = "Ann Moreau is a poet. She owns a red dog. It barks. Ann feeds it. She lives in Rome."


def test_an_article_has_a_line_for_each_sentence_and_spells_nothing_twice(cli):
    term = first(ARTICLE)
    shown = term.show(width=100)
    assert len(shown.splitlines()) == 5 and read_term(shown) == term
    assert [shown.count(word) for word in ("moreau", "dog", "red", "own")] == [1, 1, 1, 1]
    assert cli("logic", ARTICLE).out.strip() == shown
    assert pickle.loads(pickle.dumps(term)).show(width=100) == shown  # noqa: S301


def test_past_the_limit_a_referent_is_described_again(monkeypatch):
    monkeypatch.setattr(limits, "KEPT_REFERENTS", 1)
    term = first(ARTICLE)
    assert not term.free and str(term).count("moreau") == 1 and str(term).count("dog") > 1


def test_what_is_under_a_quantifier_is_not_bound_across_sentences():
    term = first("Every student bought a book. They read it.")
    facts = {"entities": [*"abxy"], "props": {"student": [*"ab"], "book": [*"xy"]}}
    own, other = [["a", "x"], ["b", "y"]], [["a", "x"], ["b", "x"]]
    worlds = [World.from_dict(facts | {"relns": {"buy": own, "read": read}}) for read in (own, other)]
    assert [world.evaluate(term) for world in worlds] == [True, False]


@pytest.mark.parametrize(
    ("sentence", "same"),
    [
        ("Ann won the trust and favor of Bob.", "Ann won the trust of Bob and the favor of Bob."),
        ("Ann sold her car and house.", "Ann sold her car and her house."),
        ("For instance, Ann sings.", "Ann sings."),
        ("The city is known as Mumbai or Bombay.", "The city is known as Mumbai and Bombay."),
        ("Ann showed local and foreign films.", "Ann showed local or foreign films."),
        ("Ann met senior and regional managers.", "Ann met senior or regional managers."),
        ("The city is also called Mumbai or Bombay.", "The city is also called Mumbai and Bombay."),
        ("Some drugs work and some do not.", "Some drugs work and some drugs do not work."),
        ("It is referred to as Mumbai or Bombay.", "It is referred to as Mumbai and Bombay."),
        ("Ann showed Tamil and Telugu films.", "Ann showed Tamil or Telugu films."),
        (
            "Spiders have eight legs, and insects have six.",
            "Spiders have eight legs, and insects have six legs.",
        ),
    ],
)
def test_what_is_left_out_is_understood(sentence, same):
    assert first(sentence) == first(same)


@pytest.mark.parametrize(
    ("sentence", "force"),
    [
        ("A triangle has three sides.", "gen"),
        ("A boy has three apples.", "some"),
        ("A young swan is called a cygnet.", "gen"),
    ],
)
def test_the_parts_of_a_kind_are_generic(sentence, force):
    assert str(first(sentence)).startswith(force)


@pytest.mark.parametrize(
    ("sentence", "things"),
    [
        ("Barkisland has one school, a village church, a post office and a local club.", 4),
        ("Jack is a footballer who plays for English club Arsenal and the England national team.", 2),
    ],
)
def test_the_items_of_a_list_are_not_one_thing(sentence, things):
    assert len(re.findall("reln (?:have|for) ", str(first(sentence)))) == things


@pytest.mark.parametrize(
    "said", ["Every child is called", "Ann is not called", "The twins are called", "Her sister is called"]
)
def test_names_are_alternatives_unless_one_thing_has_them(said):
    assert "∨" in str(first(f"{said} Jo or Sue."))


@pytest.mark.parametrize("said", ["Every child is also called", "The twins are known as"])
def test_several_things_need_not_each_have_every_name(said):
    assert "∨" in str(first(f"{said} Jo or Sue."))


@pytest.mark.parametrize("subject", ["Ann (or Bob)", "Ann, or Bob,", "The winner (or the loser)"])
def test_another_person_is_not_another_name(subject):
    assert "∨" in str(first(f"{subject} is a spy."))


@pytest.mark.parametrize("adjectives", ["overt and ritualistic", "long and comical", "British and very old"])
def test_adjectives_are_alternatives_only_if_each_names_a_sort(adjectives):
    assert "∨" not in str(first(f"Ann studied {adjectives} practices."))


@pytest.mark.parametrize(
    ("sentence", "part"),
    [
        ("It is a guild of artists that operates a studio.", "reln operate x "),
        ("Ann met a coach of athletes who win medals.", r"prop athlete (\w), .*reln win \1 "),
        ("Ann read samples of the language, which were lost.", r"prop sample (\w), .*reln lose \w \1\)"),
        ("It is a species of praying mantis native to India.", "native e x"),
        (
            "It is the most used letter in many languages, including Czech.",
            r"prop language (\w), reln include \1 ",
        ),
        ("It trades with most countries, especially nations in Asia.", "reln include"),
        ("Ann is the first woman to be elected president.", "prop president x"),
        ("Ann was Prime Minister of Israel from 1974 to 1977.", "reln from e 1974"),
        ("It was her most successful and well-known novel.", "prop well-known x"),
        ("They won three of their four games.", "count= 3 .*count= 4 "),
        ("It is the largest of the three islands.", "count= 3 .*prop island x, count= 0 "),
        ("It employs some 600 people.", "count≥ 540 .*count≤ 660 "),
        ("It has about 450-550 members.", "count≥ 405 .*count≤ 605 "),
        ("It was released in 2005 and in 2011.", "release e .*release e "),
        (
            "It was held in Eindhoven and Den Bosch, Netherlands.",
            r"prop den-bosch (\w), reln in \1 ",
        ),
        ("The main crops are wheat and barley.", "wheat x ∨ prop barley x"),
        ("Ann played in the second and third divisions.", "second y ∨ prop third y"),
        ("Ann sells to corporate and government customers.", "corporate y ∨ prop government y"),
        ("It cures precancerous and cancerous lesions.", "precancerous y ∨ prop cancerous y"),
    ],
)
def test_each_word_is_said_of_the_right_thing(sentence, part):
    assert re.search(part, str(first(sentence)))


@pytest.mark.parametrize(
    "sentence",
    [
        "Ann visited the areas of London, including Belgravia and Mayfair.",
        "Located on the corner, the tower will be a landmark.",
    ],
)
def test_neither_examples_nor_a_place_are_alternatives(sentence):
    assert "∨" not in str(first(sentence))


def test_a_title_has_no_part_in_a_rank():
    assert str(first('Ann sold her fourth album, "Days".')).count("prop days") == 1


def test_a_share_as_a_predicate_is_said_of_its_whole():
    assert first("Women are 60% of the students and 40% of the teachers.") == first(
        "60% of the students and 40% of the teachers are women."
    )
    for sentence in ("They are 60% of the students.", "Women are not 60% of the students."):
        with pytest.raises(UntreatedError, match="a share that its subject makes up"):
            first(sentence)


def test_the_you_of_a_rule_is_everyone():
    assert first("If you study, you pass.") == first("If somebody studies, they pass.")
    for sentence in ("If you study, I leave.", "If you call, Ann answers.", "If you left, you lost."):
        assert "you" in first(sentence).predicates


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("Ann Lopez is a doctor. Lopez, her brother, is a poet.", "reln have x y"),
        ("Lopez is a doctor. Lopez, her brother, is a poet.", "reln have x y"),
        ("Ann met Lopez. Lopez, her brother, is a poet.", "reln meet x y, prop brother y, reln have x y"),
    ],
)
def test_no_one_is_their_own_brother(text, owner):
    assert owner in str(first(text))


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("The population is about 2000.", "greater x 1800"),
        ("The town has a population of approximately 1200.", "≥ 1080"),
        ("It was built around 1900.", "greater n 1894"),
        ("Jeff and Beau Bridges are actors.", "prop jeff x"),
        ("Joan and Melissa Rivers hosted a show.", "prop joan x"),
        ("Ann crossed the Ohio and Mississippi Rivers.", "ohio-and-mississippi-rivers"),
        ("Ann visited the Louvre and British Museum.", "prop louvre y"),
        ("The top three finished the race.", "count= 3"),
        ("Ann was in the top 10% of the class.", "ratio= 0.1"),
        ("Ann was once a year older than Bob.", "prop year"),
        ("Ann has old and bold friends.", "prop old y, prop bold y"),
        ("The fans were confused by the name.", "reln confuse y x"),
        ("Ann saw the pictures of the fish that swim here.", r"prop fish (\w), .*swim e \1"),
        ("A boy in red is skateboarding.", "^some .*prop skateboard x"),
        ("A child is rollerblading in a park.", "rollerblade e x"),
        ("A popular hobby is skateboarding.", "prop skateboarding x"),
        ("Ann has no more important ideas.", "none .*prop more y, prop important y"),
        ("Ann has no more important idea.", "part-of-important"),
        ("Tom is a farmer. If a storm comes, he worries.", "prop tom x.*prop worry x"),
        ("Tom is a poet. If a superhero is American, he is brave.", r"all \(λx prop superhero x.*brave x"),
    ],
)
def test_a_rule_leaves_its_neighbours_alone(text, part):
    assert re.search(part, str(first(text)))


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("Her Wild Oat is a silent film.", "her-wild-oat"),
        ("The post was built by the Hudson's Bay Company.", "hudson's-bay-company"),
        ("Ann joined the Texas Commission on the Arts.", "texas-commission-on-the-arts"),
    ],
)
def test_a_name_with_an_owner_or_a_subject_is_whole(sentence, name):
    assert name in first(sentence).predicates


@pytest.mark.parametrize(
    ("sentence", "same"),
    [
        ("Ann is taller and heavier than Bob.", "Ann is taller than Bob and is heavier than Bob."),
        ("Ann is taller but less rich than Bob.", "Ann is taller than Bob and is less rich than Bob."),
        ("Ann is as tall and heavy as Bob.", "Ann is as tall as Bob and is as heavy as Bob."),
        (
            "Two masters played in the tournament: Adolf Anderssen and Louis Paulsen.",
            "Two masters, Adolf Anderssen and Louis Paulsen, played in the tournament.",
        ),
    ],
)
def test_a_last_phrase_is_said_of_the_earlier_words_that_it_fits(sentence, same):
    assert first(sentence) == first(same)


def test_who_is_not_said_of_a_country():
    term = str(first("The title was won by Karla Carrillo from Mexico, who later competed in Rome."))
    assert term.startswith("some (λx prop karla-carrillo x") and "compete e x" in term
