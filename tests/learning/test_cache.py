import copy

import numpy as np
import pytest

from lexicon import LexiconError
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.cache import Cache


def test_a_damaged_entry_counts_as_missing(tmp_path, caplog):
    cache = Cache(tmp_path)
    cache.write("entry", {"counts": np.arange(1, 100)})
    assert cache.read("entry")["counts"].sum() == 4950
    (file,) = cache.folder.iterdir()
    file.write_bytes(file.read_bytes()[:-80] + bytes(80))
    assert cache.read("entry") is None
    assert "damaged" in caplog.text
    with pytest.raises(LexiconError, match="damaged"):
        cache["entry"]


def test_encoders_with_the_same_weights_do_not_share_vectors(tmp_path, monkeypatch):
    library = pytest.importorskip("sentence_transformers")
    plain = library.SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    pooled, cased = copy.deepcopy(plain), copy.deepcopy(plain)
    pooled[1] = type(plain[1])(384, pooling_mode="cls")
    cased.tokenizer.backend_tokenizer.normalizer.lowercase = False
    monkeypatch.setattr(library, "SentenceTransformer", lambda encoder: encoder)
    texts, cache = ["The Dog", "a red car"], Cache(tmp_path)
    teachers = [Teacher(encoder, cache, lambda *progress: None) for encoder in (plain, pooled, cased)]
    first = teachers[0].encode(texts)
    for teacher, encoder in zip(teachers[1:], (pooled, cased), strict=True):
        expected = encoder.encode(texts, normalize_embeddings=True)
        assert not np.allclose(expected, first, atol=0.01)
        np.testing.assert_allclose(teacher.encode(texts), expected, atol=1e-3)
