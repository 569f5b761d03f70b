import gzip
import lzma
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pregroup.learning import shards
from pregroup.learning.cache import Cache, unpack_strings
from pregroup.learning.packed import pack_trees, unpack_trees

TEXT = (
    "Dr. J. Smith's café didn't open. \"Why?\" he asked, e.g. at 3.5 p.m. today.\n\nCats slept! Dogs ran.\n"
)


def keys_in(*paths, encoding="utf-8"):
    found = []
    for raw in shards.raw_shards(shards.corpus_files(paths), encoding):
        shard = shards.encode(raw, "en")
        keys = [unpack_strings(shard["keys"])[token] for token in shard["tokens"]]
        found += [
            " ".join(keys[start:end])
            for start, end in zip(shard["starts"], shard["starts"][1:], strict=False)
        ]
    return found


def test_sentences_end_at_lines_and_stops_but_not_at_titles_and_initials():
    assert shards.split_sentences(TEXT) == [
        "Dr. J. Smith's café didn't open.",
        '"Why?" he asked, e.g. at 3.5 p.m. today.',
        "Cats slept!",
        "Dogs ran.",
    ]


def test_clitics_stand_apart_and_combining_marks_do_not():
    words = shards.split_words("Smith's well-known dog didn't say 'trust' or हिन्दी.")
    assert " ".join(words) == "smith 's well known dog did n't say trust or हिन्दी"


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.txt.gz", gzip.compress(TEXT.encode(), mtime=0), "utf-8"),
        ("a.txt.xz", lzma.compress(TEXT.encode()), "utf-8"),
        ("bom.txt", TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"), "utf-8"),
        ("mac.txt", TEXT.replace("\n", "\r").encode(), "utf-8"),
        ("curly.txt", TEXT.replace("'", "’").replace('"Why?"', "“Why?”").encode("cp1252"), "cp1252"),
        ("spaces.txt", TEXT.replace(" ", "\u00a0 ").encode("utf-16"), "utf-16"),
        ("accents.txt", unicodedata.normalize("NFD", TEXT).encode(), "utf-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_people_save_them(tmp_path, name, content, encoding):
    (tmp_path / "clean.txt").write_text(TEXT, encoding="utf-8")
    (tmp_path / name).write_bytes(content)
    clean = keys_in(tmp_path / "clean.txt")
    assert clean[2:] == ["cat sleep", "dog run"]
    assert keys_in(tmp_path / name, encoding=encoding) == clean


def test_a_folder_gives_its_text_in_order_and_names_what_it_leaves(tmp_path, caplog):
    for name in "b/two.TXT", "a.txt", "c", ".git/config", ".DS_Store", "photo.jpg":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(Path(name).stem)
    assert keys_in(tmp_path) == ["a", "two", "c"]
    assert "left out 1 file(s)" in caplog.text
    assert "photo.jpg" in caplog.text


def test_a_large_file_is_cut_into_shards_whatever_follows_it(tmp_path):
    (tmp_path / "large.txt").write_text("Cats sleep all day.\n" * 2500)
    (tmp_path / "small.txt").write_text("Dogs run.\n")
    sizes = [
        raw.count(".")
        for raw in shards.raw_shards([tmp_path / "large.txt", *[tmp_path / "small.txt"] * 3], "utf-8")
    ]
    assert sizes == [1000, 1000, 500, 3]


def test_a_corpus_on_one_line_is_cut_between_words(tmp_path):
    (tmp_path / "line.txt").write_text("cats sleep " * 5000)
    pieces = keys_in(tmp_path / "line.txt")
    assert len(pieces) == 3
    assert " ".join(pieces).split() == ["cat", "sleep"] * 5000


def test_trees_survive_the_cache(trees, tmp_path):
    cache = Cache(tmp_path)
    cache.write("trees", pack_trees([None, *trees, None]))
    assert list(unpack_trees(cache["trees"])) == trees


def test_the_stored_sample_of_a_cache_opens():
    cache = Cache(Path(__file__).parent.parent / "formats")
    (tree,) = unpack_trees(cache["trees"])
    assert [(token.lemma, token.head) for token in tree.tokens] == [("cat", 2), ("sleep", 0)]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.text(st.sampled_from("aB1 .!?'\"\n\t\x85é\u0301’İ") | st.characters(min_codepoint=1, codec="utf-8"))
)
def test_any_text_gives_a_consistent_shard(text):
    shard = shards.encode(text, "en")
    assert len(unpack_strings(shard["sentences"])) == len(shard["starts"]) - 1
    assert len(shard["tokens"]) == shard["starts"][-1]
    assert len(set(shard["tokens"])) == len(unpack_strings(shard["keys"]))
