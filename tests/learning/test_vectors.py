import contextlib
import gzip
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pregroup.errors import PregroupError
from pregroup.learning import learn
from pregroup.learning.vectors import read_vectors

GLOVE = "1990 0.5 -1.25 3\ncafé 1e-2 0 2.0\n"


def read(tmp_path, text):
    path = tmp_path / "vectors.txt"
    path.write_bytes(text.encode())
    return {word: vector.astype(float).round(4).tolist() for word, vector in read_vectors(path)}


@pytest.mark.parametrize(
    "text",
    [
        GLOVE,
        "2 3\n" + GLOVE.replace("\n", " \n"),
        "\ufeffMy vectors, 2024\r\n\r\n2 3\r\n" + GLOVE.replace("\n", "\r\n\r\n"),
        GLOVE.replace(" ", "\t").replace(".", ","),
        GLOVE.replace(" ", ";").replace(".", ","),
        GLOVE.replace(" ", "\u00a0 ").replace("-1", "−1").replace("é", "e\u0301"),
        "3 3\n" + GLOVE + "\u00a0 1 2 3\n",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == {"1990": [0.5, -1.25, 3], "café": [0.01, 0, 2]}


def test_a_word_may_hold_spaces(tmp_path):
    assert read(tmp_path, "new york 1 2\n. . . 3 4\n") == {"new york": [1, 2], ". . .": [3, 4]}


def test_a_space_that_does_not_break_is_part_of_the_word(tmp_path):
    assert read(tmp_path, "2 2\ndog 1 2\n10\u00a0000 3 4\n") == {"dog": [1, 2], "10\u00a0000": [3, 4]}


def binary(end=b"\n"):
    # The bytes of a number may be spaces and line breaks.
    rows = {"1990": (0.5, -1.25, 3), "café": (0.01, struct.unpack("<f", b" \n \n")[0], 2)}
    return b"2 3\n" + b"".join(f"{word} ".encode() + struct.pack("<3f", *rows[word]) + end for word in rows)


def downloaded(folder, name, content):
    path = folder / name.partition("/")[0]
    if isinstance(content, dict):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, data in content.items():
                archive.writestr(member, data)
    else:
        path.write_bytes(content)
    return {word: vector.astype(float).round(4).tolist() for word, vector in read_vectors(folder / name)}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("news.bin", binary()),
        ("news.bin.gz", gzip.compress(binary(end=b""))),
        ("glove.zip", {"glove.txt": GLOVE, "README.txt": "Read me", "__MACOSX/._glove.txt": "\0"}),
        ("glove.zip/glove.3d.txt", {"glove.2d.txt": "dog 1 2", "glove.3d.txt": GLOVE}),
        ("wiki.en.zip", {"wiki.en.bin": "\0", "wiki.en.vec": "2 3\n" + GLOVE}),
        ("6.zip", {"meta.json": "{}", "model.bin": binary()}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_they_are_downloaded(tmp_path, name, content):
    assert downloaded(tmp_path, name, content) == {"1990": [0.5, -1.25, 3], "café": [0.01, 0, 2]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.zip", {"2d.txt": "", "3d.txt": ""}, r"holds 2d.txt, 3d.txt: name one, as in .*a.zip.3d.txt"),
        ("a.zip/4d.txt", {"2d.txt": ""}, "holds no 4d.txt"),
        ("a.zip", b"PK", "cut short"),
        ("a.bin", binary()[:-2], "has 1 vectors, and its header says 2"),
        ("a.bin", binary().replace(b"2 3", b"1 3"), "more than the 1"),
        ("a.bin", struct.pack("<ii", 793712314, 12), "fastText model"),
        ("a.bin", f"2 3\n{GLOVE}".encode(), "holds text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_download_that_cannot_be_read_is_named(tmp_path, name, content, message):
    with pytest.raises(PregroupError, match=message):
        downloaded(tmp_path, name, content)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GLOVE + "dog 1 2\n", "line 3: expected a word and 3 numbers, not 2"),
        (GLOVE + "dog 1 2 3 4\n", "line 3: expected a word and 3 numbers, not 4"),
        (GLOVE + "dog 1 x 3\n", "line 3: .*'x'"),
        ("dog 1 2 x\n" + GLOVE, "line 1"),
        ("dog 1 x 2 3\ncat 1 2 3 4\n", "line 1"),
        (GLOVE + "dog 1 nan 3\n", "line 3: .* not finite"),
        (GLOVE + "dog 1 1e99 3\n", "line 3: .* not finite"),
        ("5 3\n" + GLOVE, "has 2 vectors, and its header says 5"),
        ("just some words\n", "holds no vectors"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(PregroupError, match=message):
        read(tmp_path, text)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(["a", "0", "2", "1.5", ",", ";", "-", "e", "٣", " ", " ", "\n", "\t"]), max_size=30
    )
)
def test_any_file_gives_vectors_of_one_length_or_a_message(tmp_path_factory, pieces):
    with contextlib.suppress(PregroupError):
        lengths = {len(vector) for vector in read(tmp_path_factory.getbasetemp(), "".join(pieces)).values()}
        assert len(lengths) <= 1
        assert 0 not in lengths


@pytest.mark.parametrize("source", ["text", "spacy"])
def test_imported_vectors_become_the_noun_space(source, treebank, tmp_path):
    vectors = {"Dogs": [9, 9], "Dog": [8, 8], "dog": [1, 2], "cats": [3, 4], "chase": [5, 6], "zebra": [7, 8]}
    path = tmp_path / "vectors"
    if source == "text":
        path.write_text("".join(f"{word} {a} {b}\n" for word, (a, b) in vectors.items()))
    else:
        import spacy

        pipeline = spacy.blank("en")
        for word, vector in vectors.items():
            pipeline.vocab.set_vector(word, np.array(vector, np.float32))
        pipeline.to_disk(path)
    lexicon = learn(treebank, vectors=path, jobs=1, cache=tmp_path / "cache")
    found = {word: lexicon.vector(word).tolist() for word in lexicon.words}
    assert found == {"dog": [1, 2], "cat": [3, 4], "chase": [5, 6], "zebra": [7, 8]}
    assert sorted(lexicon.relation("chase", ("subject",)).arguments[0].tolist()) == [[1, 2], [3, 4]]
    assert lexicon.settings["options"]["vectors"] == "vectors"


def test_unreadable_vectors_are_refused_before_the_corpus_is_counted(treebank, tmp_path):
    stages = []
    (source := tmp_path / "a.bin").write_text(GLOVE)
    with pytest.raises(PregroupError, match="binary format"):
        learn(treebank, vectors=source, jobs=1, cache=tmp_path, progress=lambda *stage: stages.append(stage))
    assert not stages
