import contextlib
import random

import pytest

from pregroup.cli.inputs import entries, pairs_in
from pregroup.errors import PregroupError
from pregroup.experiments import read_dataset
from pregroup.io.headings import CLASSED, WithColumns
from pregroup.io.sheets import Sheet
from pregroup.io.tables import read_table
from pregroup.logic.entailment.datasets import read_problems
from pregroup.training.examples import read_examples

PAIRS = [("Cats purr, loudly.", 'Zoë said "no".', 4.5), ("Dogs bark.", "It's raining.", 1.25)]
LABELS = [("Cats purr, loudly.", "1"), ("Dogs bark.", "0"), ("Zoë sings.", "1")]
CLEAN = (
    'sentence1,sentence2,score\n"Cats purr, loudly.","Zoë said ""no"".",4.5\nDogs bark.,It\'s raining.,1.25\n'
)
TABS = 'Cats purr, loudly.\tZoë said "no".\t4.5\nDogs bark.\tIt\'s raining.\t1.25\n'
SEMICOLONS = 'Cats purr, loudly.;"Zoë said ""no"".";4,5\nDogs bark.;It\'s raining.;1,25\n'


def read_sentences(path):
    return [(entry.line, entry.text) for entry in entries(None, [path], "utf-8")]


def read_pairs(path, encoding="utf-8", scored=True):
    if not scored:
        return [(a.text, b.text, None) for a, b in pairs_in(path, encoding)]
    found = read_dataset(path, encoding=encoding)
    columns = zip(found.items, found.ratings, found.raters, found.bands, strict=True)
    return [(*found.pairs[item], *cells, found.lines[item]) for item, *cells in columns]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="table.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My study, part 2\n,,\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("sentence1,sentence2,score", "Sentence A, SENTENCE_B, Relatedness score"),
        CLEAN.replace("sentence1,sentence2,score", "this,that,mark"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + CLEAN.partition("\n")[0],
        CLEAN.replace("Dogs bark", "Dogs\u00a0 bark").replace("'", "’").replace("ë", "e\u0308"),
        CLEAN.replace("purr, loudly", "purr,\nloudly"),
        "sep=;\nSentence 1;Sentence 2;Score\n" + SEMICOLONS,
        "Ratings, 2024\n" + SEMICOLONS,
        "a\tb\tscore\n" + TABS,
        TABS,
        "a\tb\tscore\n" + TABS.replace("Dogs bark.", '"Dogs\nbark."'),
        'id\tscore\ts2\ts1\n1\t4.5\tZoë said "no".\tCats purr, loudly.\n'
        "2\t1.25\tIt's raining.\tDogs bark.\n",
    ],
)
def test_pairs_as_people_save_them(saved, text):
    assert [pair[:3] for pair in read_pairs(saved(text))] == PAIRS


def test_a_bare_quotation_mark_between_tabs_swallows_nothing(saved):
    pairs = read_pairs(saved('a\tb\tscore\n"Go, he said\tx\t1\ny\tStop"\t2\n'))
    assert [pair[:3] for pair in pairs] == [('"Go, he said', "x", 1), ("y", 'Stop"', 2)]


def test_raters_bands_and_lines(saved):
    (pair,) = read_pairs(saved("Title\n\nRater,a,b,rating,HiLo\n\nann,x,y,-2,HIGH\n"))
    assert pair == ("x", "y", -2, "ann", "high", 5)


def test_pairs_without_scores(saved):
    assert [pair[:3] for pair in read_pairs(saved("a,b\nx y,z\n"), scored=False)] == [("x y", "z", None)]


@pytest.mark.parametrize(
    "text",
    [
        "1  Cats purr, loudly.\n0  Dogs bark.\n1  Zoë sings.",
        "My examples\n\n1 Cats purr, loudly.\n0 Dogs bark.\n1 Zoë sings.\n",
        "1\tCats purr, loudly.\n0\tDogs bark.\n1\tZoë sings.\n",
        "Cats purr, loudly.;1\nDogs bark.;0\nZoë sings.;1\n",
        'Title,\nText,Label\n"Cats purr, loudly.",1\nDogs bark.,0\n,\nZoë sings.,1\n',
        'review,stars\n"Cats purr, loudly.",1\nDogs bark.,0\nZoë sings.,1\n',
        "label sentence\n1 Cats purr, loudly.\n0 Dogs bark.\n1 Zoë sings.\n",
    ],
)
def test_labels_as_people_save_them(saved, text):
    assert [example[:2] for example in read_examples(saved(text))] == LABELS


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_pairs, "a,b,score\nx,y,1\nx,y,n/a\n", "line 3: the score 'n/a' is not a number"),
        (read_pairs, "a,b,score\nx,y,nan\n", "line 2"),
        (read_pairs, "a,b,score\nx,y,\n", "no pair has a score"),
        (read_pairs, "a,b,score\nx,y,4,5\n", "line 2: 4 cells for 3 columns"),
        (read_pairs, "a;b;score\nx;y;1.5\nx;z;1,234\n", "line 3.*comma"),
        (read_pairs, 'a,b,score\nx,y,1\n"x,y,1\nx,z,2\n', "line 3: a quoted cell"),
        (read_pairs, "a,b,score,score\nx,y,1,2\n", "two columns"),
        (read_pairs, "a,b,score,hilo\nx,y,1,mid\n", "neither HIGH nor LOW"),
        (read_pairs, "Just some prose.\nAnd a little more of it.\n", "starts `Just some prose.`.*--columns"),
        (read_pairs, "7,x,y,2\n2,x,z,3\n", "--columns sentence1=NAME,sentence2=NAME,score=NAME"),
        (
            read_pairs,
            "sentence2,score,rater\nx,1,ann\n",
            "--columns sentence1=NAME,sentence2=NAME,score=NAME",
        ),
        (
            read_pairs,
            "id,sentence,label\n1,x,good\n2,y,bad\n",
            "--columns sentence1=NAME,sentence2=NAME,score=NAME",
        ),
        (read_pairs, "dog,cat,n/a\ncar,bus,2\n", "line 1: the score 'n/a'"),
        (read_pairs, "A dog runs.,A cat naps.,high\nx y,y z,2\n", "line 1: the score 'high'"),
        (read_sentences, "A dog runs.,A cat naps.\nx y,y z\n", "--columns sentence=NAME"),
        (read_examples, "text,label\nx,good\ny,Good\n", "line 3.*one spelling"),
        (read_examples, "1 x y\n0 y z\nz x\n", "line 3"),
        (read_examples, "review,mood\nx y,good\ny z,good\n", "`review`, `mood`.*--columns"),
        (read_examples, "Cats purr\nDogs bark\nCats nap\n", "--columns sentence=NAME,label=NAME"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(saved, reader, text, message):
    with pytest.raises(PregroupError, match=message):
        reader(saved(text))


def test_another_encoding_must_be_named(saved):
    with pytest.raises(PregroupError, match="--encoding"):
        read_pairs(saved(CLEAN, "cp1252"))
    assert [pair[:3] for pair in read_pairs(saved(CLEAN, "utf-16"), "utf-16")] == PAIRS


@pytest.mark.parametrize("text", ["", "\n,,\n", "sentence1,sentence2,score\n"])
def test_an_empty_table_has_no_pairs(saved, text):
    assert read_pairs(saved(text)) == []


def test_damaged_tables_are_read_or_refused(saved):
    choose, read = random.Random(0), 0
    objects = '{"a": "x y", "b": "y z", "score": 1}\n{"a": [], "b": {}}\n'
    for _ in range(300):
        text = list(choose.choice([CLEAN, TABS, SEMICOLONS, objects, "1 x y\n0 y z\n", "{}", "a\nb"]))
        for _ in range(choose.randrange(6)):
            text[choose.randrange(len(text))] = choose.choice(['"', ",", ";", "\t", "\n", " ", "", "1", "²"])
        path = saved("".join(text), name=choose.choice(["table.csv", "table.jsonl"]))
        for reader in (read_pairs, read_examples, read_sentences, read_problems):
            with contextlib.suppress(PregroupError):
                lines = [
                    row.line if hasattr(row, "line") else row[0 if len(row) == 2 else -1]
                    for row in reader(path)
                ]
                assert lines == sorted(lines) or reader is read_pairs
                assert all(1 <= line <= "".join(text).count("\n") + 1 for line in lines)
                read += 1
    assert read > 50


DOGS = ["The dog runs, fast.", "The cat sleeps."]


@pytest.mark.parametrize(
    "text",
    [
        ',sentence\n0,"The dog runs, fast."\n1,The cat sleeps.\n',
        ',0\n0,"The dog runs, fast."\n1,The cat sleeps.\n',
        ',Unnamed: 0,review\n3,0,"The dog runs, fast."\n8,1,The cat sleeps.\n',
        '"","sentence"\n"1","The dog runs, fast."\n"2","The cat sleeps."\n',
        '"sentence"\n"1","The dog runs, fast."\n"2","The cat sleeps."\n',
        'sentence,,\r\n"The dog runs, fast.",,\r\n,,\r\nThe cat sleeps.,,checked\r\n',
        ";sentence;\n;The dog runs, fast.;\n;The cat sleeps.;\n",
        "# Exported: today\n# Source: us\nsentence\nThe dog runs, fast.\nThe cat sleeps.\n",
        "My sentences\nSentence\nThe dog runs, fast.\n\nThe cat sleeps.\n",
        '"The dog runs, fast."\nThe cat sleeps.\n',
        "The dog runs, fast.\nThe cat sleeps.\n",
        '"The dog runs, fast.",,\nThe cat sleeps.,,\n',
        "1\tThe dog runs, fast.\n2\tThe cat sleeps.\n",
    ],
)
def test_an_index_or_spare_columns_change_nothing(saved, text):
    assert [sentence for _, sentence in read_sentences(saved(text))] == DOGS


@pytest.mark.parametrize(
    "text",
    [
        ",this,that,mark\n" + "".join(f"{n},{line}\n" for n, line in enumerate(CLEAN.splitlines()[1:])),
        '"s1"\t"s2"\t"score"\n' + "".join(f'"{n}"\t{line}\n' for n, line in enumerate(TABS.splitlines())),
    ],
)
def test_pairs_with_an_index(saved, text):
    assert [pair[:3] for pair in read_pairs(saved(text))] == PAIRS


@pytest.mark.parametrize("rows", [["dog,cat", "car,bus", "left,right", "up,down"], ["left,right", "up,down"]])
def test_a_row_of_words_is_no_header(saved, rows, caplog):
    pairs = read_pairs(saved("\n".join(rows)), scored=False)
    assert [",".join(pair[:2]) for pair in pairs] == rows
    assert "with no header" in caplog.text


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("dog\ncat\ntext\nbus\n", ["dog", "cat", "text", "bus"]),
        ("text\ndog\ntext\n", ["dog", "text"]),
        ("n,message\n1,text\n2,Call me later.\n", ["text", "Call me later."]),
        ("review,label\nIt is cold.,bad\n", ["It is cold."]),
        ("Yes, he runs.\nNo, she has 1,000.\n", ["Yes, he runs.", "No, she has 1,000."]),
        ('sentence\nThe dog runs.\n""\nThe cat sleeps.\n', ["The dog runs.", "", "The cat sleeps."]),
    ],
)
def test_every_row_of_a_list_keeps_its_place(saved, text, sentences):
    assert [sentence for _, sentence in read_sentences(saved(text))] == sentences


def test_a_reading_by_position_is_told(saved, caplog):
    read_pairs(saved(CLEAN))
    assert not caplog.text
    (pair,) = read_pairs(saved("4\tA dog runs.\tA puppy runs.\n"))
    assert pair[:3] == ("A dog runs.", "A puppy runs.", 4)
    assert (
        "column 2 as `sentence1`, column 3 as `sentence2`, column 1 as `score`, with no header" in caplog.text
    )


@pytest.mark.parametrize(
    ("reader", "text", "columns", "first"),
    [
        (read_sentences, "type,message\ntext,See you.\nimage,A dog.\n", "message", (2, "See you.")),
        (read_sentences, "type,message\n\ntext,See you\n\nimage,A dog\n", "message", (3, "See you")),
        (read_sentences, "unit;body\nword;dog\nsentence;It runs.\nword;cat\n", "body", (2, "dog")),
        (read_sentences, "text,See you at noon\nimage,A photo of a dog\n", "2", (1, "See you at noon")),
        (read_sentences, "to,message\nAnn,text\nBob,Call me later.\n", "message", (2, "text")),
        (read_sentences, "message\nSee you.\ntext\nCall me.\n", "message", (2, "See you.")),
        (
            read_sentences,
            'by,body\nAnn,"One.\n\nText\nIt is."\nBob,It is.\n',
            "body",
            (2, "One. Text It is."),
        ),
        (read_sentences, "review\nThe soup is cold.\n", "review", (2, "The soup is cold.")),
        (read_sentences, "Review text\nThe soup is cold.\n", "review text", (2, "The soup is cold.")),
        (read_sentences, "author,body,stars\nAnn,It is cold.,1\n", "body", (2, "It is cold.")),
        (
            read_sentences,
            "Two lines\nof title\nsentence\nIt is cold.\nIt is.\n",
            "sentence",
            (4, "It is cold."),
        ),
        (read_pairs, "7\tA dog runs.\tIt runs.\t4.5\tweb\n", "2,3,4", ("A dog runs.", "It runs.", 4.5)),
        (read_pairs, "1,A b.,C d.\n2,E f.,G h.\n3,I j.,K l.\n", "2,3,1", ("A b.", "C d.", 1)),
        (read_examples, "1\tIt is cold\tmenu-a\n0\tIt is hot\tmenu-b\n", "2,1", ("It is cold", "1")),
        (read_examples, "dog,animal\ncar,machine\n", "1,2", ("dog", "animal")),
    ],
)
def test_nothing_is_guessed_from_the_cells(saved, reader, text, columns, first):
    with pytest.raises(PregroupError, match="say what to read with --columns"):
        reader(saved(text))
    assert reader(WithColumns.of(saved(text), columns))[0][: len(first)] == first


@pytest.mark.parametrize(
    "above",
    ["Survey\n", "Survey,\n,\n", "Survey, wave 2\n", "Exported by,Ann\nDate,2024-01-02\n\n", "Item,Other\n"],
)
@pytest.mark.parametrize("header", ["sentence,notes", "Text,ID"])
def test_what_stands_above_a_header_makes_no_difference(saved, above, header):
    text = f'{above}{header}\n"The dog runs, fast.",7\nThe cat sleeps.,\n'
    assert [sentence for _, sentence in read_sentences(saved(text))] == DOGS


def test_labelled_pairs_keep_their_order(saved):
    sheet = Sheet(saved("A dog runs.,It moves.,yes\nA cat runs.,It moves.,yes\nA cat naps.,It moves.,no\n"))
    records = read_table(sheet, CLASSED).records
    assert records[0].cells == {"sentence1": "A dog runs.", "sentence2": "It moves.", "label": "yes"}


def test_tags_are_taken_off_only_where_all_words_have_them(saved, caplog):
    (example,) = read_examples(saved("1  chef_N cooks_TV ice_cream_N ._.\n"))
    assert example.sentence == "chef cooks ice_cream ."
    assert "chef_N" in caplog.text
    assert read_examples(saved("1  Set MAX_SIZE first\n"))[0].sentence == "Set MAX_SIZE first"


QUOTED = [('"Go," he said.', "He left.", 1), ("A cat naps.", 'Prices "fell.', 0)]


@pytest.mark.parametrize(
    "text",
    [
        'main-news\theadlines\t2012test\t0001\t1.000\t"Go," he said.\tHe left.\n'
        'main-forum\tanswers\t2016\t0002\t0.000\tA cat naps.\tPrices "fell.\tStackExchange\tStackExchange\n',
        "\ufeffQuality\t#1 ID\t#2 ID\t#1 String\t#2 String\r\n"
        '1\t11\t12\t"Go," he said.\tHe left.\r\n0\t13\t14\tA cat naps.\tPrices "fell.\r\n',
        '\tA boy eats\tA girl eats\n1\t"Go," he said.\tHe left.\n\tx y\ty z\n\tx y\ty z\n'
        '0\tA cat naps.\tPrices "fell.\n',
    ],
    ids=["STS benchmark", "MSR paraphrases", "yearly STS"],
)
def test_published_layouts(saved, text, caplog):
    assert [pair[:3] for pair in read_pairs(saved(text))] == QUOTED
    assert ("left out 3 of 5 pairs" in caplog.text) == text.startswith("\t")


def test_a_yearly_task_has_its_scores_in_a_second_file(tmp_path):
    sentences = tmp_path / "STS2016.input.headlines.txt"
    sentences.write_text('"Go," he said.\tHe left.\tEMM\tEMM\nx y\ty z\t\t\nA cat naps.\tPrices "fell.\t\t\n')
    with pytest.raises(PregroupError, match=r"STS2016\.gs\.headlines\.txt"):
        read_pairs(sentences)
    (tmp_path / "STS2016.gs.headlines.txt").write_text("1\n\n0\n")
    assert [pair[:3] for pair in read_pairs(sentences)] == QUOTED


@pytest.mark.parametrize(
    ("columns", "rows"),
    [
        ("Right, left", [("z", "x")]),
        ("sentence2=left,sentence1=2", [("y", "x")]),
        ("3,1", [("right", "left"), ("z", "x")]),
        ("left,middle,right", "should look like"),
        ("left,top", "lacks a heading.*`left`, `middle`, `right`"),
        ("1,4", "has 3 columns"),
        ("left,1", "twice"),
    ],
)
def test_columns_can_be_named(saved, columns, rows):
    path = WithColumns.of(saved("left,middle,right\nx,y,z\n"), columns)
    if isinstance(rows, str):
        with pytest.raises(PregroupError, match=rows):
            read_pairs(path, scored=False)
    else:
        assert [pair[:2] for pair in read_pairs(path, scored=False)] == rows


def test_every_command_that_reads_a_table_takes_its_columns(saved, cli):
    table = saved("review,summary\nDogs bark.,Cats nap.\n")
    status, out, _ = cli("parse", "--file", table, "--columns", "summary")
    assert (status, "Cats" in out, "Dogs" in out) == (0, True, False)
    for command in ("embed", "similarity", "rank", "evaluate", "train", "predict", "draw", "explain"):
        assert "columns NAMES" in cli(command, "--help").out
