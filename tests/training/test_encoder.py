import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import pregroup
from contraction import Network
from contraction.planning.form import describe
from pregroup import Model, PregroupError
from pregroup.experiments import Dataset, evaluate, phrases
from pregroup.semantics import Box, ansatz
from pregroup.training import naming, train

torch = pytest.importorskip("torch")
from contraction.torch_backend import TorchBatch  # noqa: E402
from pregroup.training import Encoder  # noqa: E402

CHEF, CODER = (
    phrases.transitive("chef", "make", "soup"),
    phrases.modified_transitive("old", "coder", "test", "big", "server"),
)
RELATIVE = phrases.object_relative("cake", "chef", "make")
# The same lemmas as in CHEF, one of them under another tag.
NAMED = pregroup.Tree((CHEF.tokens[0]._replace(tag="PROPN"), *CHEF.tokens[1:]), "Chef make soup")


class Tied(Model):
    """It names nothing, and all its words hold one array."""

    def __init__(self):
        self.common = np.ones(3, np.float32)

    def dimension(self, atom):
        return 3

    def word(self, box):
        own = np.arange(1, 4, dtype=np.float32) + len(box.lemma)
        return Network((own, self.common), ((0,), (0,)), (0,) * len(box.outputs + box.inputs))


class Phases(Tied):
    def word(self, box):
        return np.exp(1j * np.arange(len(box.lemma), len(box.lemma) + 3)) * np.ones(
            (3,) * len(box.outputs + box.inputs)
        )


MODELS = {
    "random": lambda: Model.random(n=3, s=3),
    "affine": lambda: Model.load(composition="affine"),
    "default": Model.load,
    "additive": lambda: ansatz("additive"),
    "network": lambda: ansatz("network", n=3, s=2),
    "unnamed": Tied,
    "trained": lambda: train([(CHEF, 0), (CODER, 1)], n=3, epochs=2),
}


def stepped(encoder, sentences):
    encoder(sentences).square().sum().backward()
    torch.optim.AdamW(encoder.parameters(), lr=0.05).step()
    return encoder


def close(a, b):
    np.testing.assert_allclose(torch.as_tensor(a).detach(), torch.as_tensor(b).detach(), rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_it_starts_as_embed_and_its_state_moves_by_name(name):
    model, sentences = MODELS[name](), [CHEF, CODER, RELATIVE]
    before, encoder = pregroup.embed(sentences, model), Encoder(model)
    close(encoder(sentences), before)
    after = stepped(encoder, sentences)(sentences)
    assert not np.allclose(after.detach(), before, atol=1e-3)
    close(pregroup.embed(sentences, model), before)
    for met in ([], [RELATIVE, CODER, CHEF], [phrases.transitive("child", "eat", "pie")]):
        other = torch.nn.Sequential(Encoder(model).meet(met))
        other.load_state_dict(torch.nn.Sequential(encoder).state_dict())
        close(other(sentences), after)


@pytest.mark.parametrize("name", MODELS)
def test_its_model_has_its_present_weights(name, tmp_path):
    start, seen = MODELS[name](), [CHEF, RELATIVE, NAMED]
    probes = [*seen, CODER, phrases.transitive("child", "eat", "pie")]
    before, encoder = pregroup.embed(probes, start), stepped(Encoder(start), seen)
    model = encoder.to_model()
    expected = encoder(probes).detach()
    assert not np.allclose(expected, before, atol=1e-3)
    stepped(encoder, seen)
    model.save(tmp_path)
    for each in model, Model.load(tmp_path, Tied() if name == "unnamed" else None):
        close(pregroup.embed(probes, each), expected)
        close(Encoder(each)(probes), expected)
    close(pregroup.embed(probes, start), before)


def test_its_model_is_evaluated_and_trained_on_but_predicts_nothing(tmp_path, cli):
    encoder = stepped(Encoder(MODELS["trained"]()), [CHEF, NAMED, RELATIVE])
    model, pairs = encoder.to_model(), [(CHEF, NAMED, 3), (CHEF, CODER, 1), (NAMED, RELATIVE, 2)]
    cosines = [torch.cosine_similarity(*encoder(pair[:2]), dim=0).item() for pair in pairs]
    close(evaluate(Dataset.from_rows("", pairs), model, resamples=0).scores["model"].astype("f"), cosines)
    model.save(tmp_path / "model")
    assert "no last layer" in cli("predict", "--lexicon", tmp_path / "model", "Chefs cook.").err
    with pytest.raises(PregroupError, match="no last layer"):
        model.predict([CHEF])
    with pytest.raises(PregroupError, match="box function"):
        Encoder(model, lambda word, inputs, result: result).to_model()
    tagged, examples = (
        stepped(Encoder(Model.random(n=3, s=3)), [CHEF, NAMED]).to_model(),
        [(CHEF, 0), (NAMED, 1)],
    )
    train(examples, model=tagged, epochs=2, checkpoint=tmp_path / "state")
    resumed = train(examples, model=tagged, checkpoint=tmp_path / "state")
    assert resumed.score(examples) == 1
    close(resumed.probabilities([CHEF]), train(examples, model=tagged).probabilities([CHEF]))


@pytest.mark.parametrize("name", ["random", "default"])
def test_frozen_it_stays_frozen_for_later_words(name):
    encoder = Encoder(MODELS[name]()).requires_grad_(False)
    assert not encoder([CHEF]).requires_grad
    outer = torch.nn.Sequential(encoder).requires_grad_(True)
    assert outer([CODER]).requires_grad and all(each.requires_grad for each in outer.parameters())
    assert not outer.requires_grad_(False)([RELATIVE]).requires_grad


@pytest.mark.parametrize("frozen", ["words", "shared"])
def test_words_and_shared_arrays_freeze_apart(frozen):
    encoder = Encoder(MODELS["affine"]())
    getattr(encoder, frozen).requires_grad_(False)
    encoder([CHEF]), encoder([CODER, RELATIVE])
    found = {(name.split(".")[0], each.requires_grad) for name, each in encoder.named_parameters()}
    assert found == {("words", frozen != "words"), ("shared", frozen != "shared")}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("convert", "dtype"),
    [
        (lambda module: module.double(), torch.complex128),
        (lambda module: module.to(torch.float64), torch.complex128),
        (lambda module: module.double().to("cpu", torch.float32), torch.complex64),
        (lambda module: module.to("cpu").share_memory(), torch.complex64),
    ],
)
def test_complex_words_stay_complex(convert, dtype):
    encoder = Encoder(Phases())
    encoder([CHEF]).abs().sum().backward()
    rows = convert(torch.nn.Sequential(encoder))([CHEF, CODER])
    rows.abs().sum().backward()
    assert {rows.dtype, *(each.dtype for each in encoder.parameters())} == {dtype}
    close(rows.to(torch.complex128), pregroup.embed([CHEF, CODER], Phases()))
    close(pregroup.embed([CHEF, CODER], encoder.to_model()), rows.to(torch.complex128))


def test_it_runs_under_torch_compile():
    encoder, texts = Encoder(Model.random(n=3, s=3)), ["Cats purr.", "Dogs chase cats."]
    module = torch.nn.Sequential(encoder, torch.nn.Linear(3, 2))
    for whole in module, encoder:
        compiled = torch.compile(whole, backend="aot_eager")
        for sentences in texts, [CHEF]:
            (rows := compiled(sentences)).sum().backward()
            close(rows, whole(sentences))
    assert all(each.grad is not None for each in module.parameters())


@pytest.mark.parametrize(
    "name", ["SGD", "Adam", "AdamW", "Adamax", "NAdam", "RAdam", "RMSprop", "Rprop", "Adagrad", "LBFGS"]
)
def test_an_optimiser_trains_later_words_unless_it_needs_them_first(name):
    needs_all = name == "LBFGS" or (name == "Adagrad" and torch.__version__ < "2.13")
    encoder = Encoder(Model.random(n=3, s=3)).meet([CHEF, CODER] if needs_all else [CHEF])
    encoder.attach(optimiser := getattr(torch.optim, name)(encoder.parameters(), lr=0.01))
    for sentence in CHEF, CODER:

        def loss(sentence=sentence):
            optimiser.zero_grad()
            (value := encoder([sentence]).square().sum()).backward()
            return value

        before = loss().item()
        optimiser.step(loss)
        assert loss().item() < before


RANK = """
import sys, pytest, torch, pregroup
from pregroup.training import Encoder
rank, texts = int(sys.argv[1]), ["Owls hunt mice.", "A tired nurse sleeps."]
torch.distributed.init_process_group("gloo", init_method=sys.argv[2], rank=rank, world_size=2)
shared, alone = (Encoder(pregroup.Model.random(n=3, s=3)).meet(texts) for _ in range(2))
module = torch.nn.parallel.DistributedDataParallel(shared, find_unused_parameters=True)
for each, batch in (module, [texts[rank]]), (alone, texts):
    optimiser = torch.optim.SGD(each.parameters(), lr=0.01)
    for _ in range(3):
        optimiser.zero_grad()
        each(batch).square().mean().backward()
        optimiser.step()
torch.testing.assert_close(shared.state_dict(), alone.state_dict())
with torch.no_grad():
    shared(["Bees hum."])
for late in "Bees hum.", "Frogs croak.":
    with pytest.raises(pregroup.PregroupError, match="trained apart"):
        shared([late])
torch.distributed.destroy_process_group()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it names Linux's loopback interface")
def test_two_processes_that_met_the_words_train_as_one_would(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    store = (tmp_path / "store").as_uri()
    ranks = [subprocess.Popen([sys.executable, "-c", RANK, rank, store]) for rank in "01"]
    try:
        assert [rank.wait(300) for rank in ranks] == [0, 0]
    finally:
        for rank in ranks:
            rank.kill()


def test_gradients_are_those_of_einsum():
    encoder = Encoder(Model.random(n=3, s=2))
    encoder([CHEF]).square().sum().backward()
    named = {name.split(" ")[0]: each for name, each in encoder.words.named_parameters()}
    loss = torch.einsum("sij,i,j->s", named["make"], named["chef"], named["soup"]).square().sum()
    for parameter, gradient in zip(
        named.values(), torch.autograd.grad(loss, list(named.values())), strict=True
    ):
        close(parameter.grad, gradient)


def test_later_words_follow_the_optimiser_and_the_precision():
    encoder = Encoder(Model.random(n=3, s=3)).meet([CHEF]).double()
    optimiser = torch.optim.SGD(encoder.parameters(), lr=0.1)
    encoder.attach(optimiser)
    with torch.inference_mode():
        before = encoder([CODER]).numpy()
    encoder([CODER]).sum().backward()
    optimiser.step()
    assert before.dtype == np.float64 and not np.allclose(encoder([CODER]).detach(), before)
    assert encoder([]).shape == (0, 3)
    for other in (copy.deepcopy(encoder), pickle.loads(pickle.dumps(encoder))):  # noqa: S301
        close(other([CODER, RELATIVE]), encoder([CODER, RELATIVE]))


def test_the_state_of_another_model_is_refused():
    state = Encoder(Model.random(n=3, s=3)).meet([CHEF]).state_dict()
    for model, cause in [(Model.random(n=4, s=4), "size mismatch"), (ansatz("spider", 3), "Unexpected key")]:
        with pytest.raises(RuntimeError, match=cause):
            Encoder(model).load_state_dict(state)


def test_any_lemma_has_a_name():
    box = Box("u.s. (a=b, 5%)/c\n", "", ("s", "q̄"), ("n",), ("subject",))
    assert "." not in naming.key_of(box, "core/0") and naming.box_in(naming.key_of(box, "core/0")) == box


@pytest.mark.parametrize("name", ["random", "affine", "additive"])
def test_boxes_that_change_nothing_give_the_contraction(name):
    model = MODELS[name]()
    sentences = [CHEF, CODER, "Cats and dogs do not sleep.", "Cats are chased."]
    close(Encoder(model, lambda word, inputs, result: result)(sentences), pregroup.embed(sentences, model))


def test_a_box_may_be_any_function():
    encoder = Encoder(Model.random(n=3, s=3), lambda word, inputs, result: result.tanh())
    rows = encoder([CHEF, RELATIVE])
    named = {name.split(" ")[0]: each for name, each in encoder.words.named_parameters()}

    def made(thing):
        return torch.einsum("sij,i,j->s", named["make"], named["chef"].tanh(), named[thing].tanh()).tanh()

    close(rows, torch.stack([made("soup"), named["cake"].tanh() * made("cake")]))
    with pytest.raises(PregroupError, match="must give a tensor of 3"):
        Encoder(Model.random(n=3, s=3), lambda word, inputs, result: result[:2])([CHEF])


@pytest.mark.parametrize("apart", [False, True])
def test_large_words_have_the_values_and_gradients_of_einsum(apart):
    verbs = ["make", "test", "make", "eat", "make"]
    trees = [phrases.transitive(f"chef{at}", verb, "soup") for at, verb in enumerate(verbs)]
    batch = pregroup.compile_batch(trees, Model.random(n=32, s=32))
    module = TorchBatch(batch, sparse=apart, apart=apart)
    words = [[module.weight(array) for array in describe(network)[1]] for network in batch.networks]
    expected, found = torch.stack([torch.einsum("i,sij,j->s", *own) for own in words]), module()
    close(found, expected)
    gradients = (
        torch.autograd.grad(each.square().sum(), list(module.parameters())) for each in (found, expected)
    )
    for ours, theirs in zip(*gradients, strict=True):
        close(ours.to_dense(), theirs)
