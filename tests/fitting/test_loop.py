import pytest

from pregroup import PregroupError
from pregroup.fitting.checkpoint import Checkpoint

torch = pytest.importorskip("torch")
from pregroup.fitting import loop  # noqa: E402
from pregroup.fitting.loop import Fitting, ramp  # noqa: E402


def run(folder, stop=None, width=3, spoil=None, identity=None):
    """A table with sparse gradients, a layer, dropout, and a tensor and a note that no optimiser knows."""
    torch.manual_seed(0)
    table, layer, total = torch.nn.Embedding(9, width, sparse=True), torch.nn.Linear(width, 1), torch.zeros(1)
    tensors = {"table": table.weight, "sums/total": total, **dict(layer.named_parameters())}
    optimisers = torch.optim.SparseAdam([table.weight], 0.1), torch.optim.AdamW(layer.parameters(), 0.1)
    fitting = Fitting(tensors, *optimisers, clip=1, checkpoint=folder and Checkpoint(folder, identity))
    for step in fitting.steps(12, ramp(0.25), seed=1):
        if step == stop:
            raise KeyboardInterrupt
        rows = torch.dropout(table(torch.randint(9, (4,))), 0.3, True)
        total += fitting.descend(layer(rows).square().mean() * (torch.nan if step == spoil else 1))
        fitting.notes.setdefault("seen", []).append(step)
    return [each.tolist() for each in tensors.values()], fitting.notes


@pytest.fixture(autouse=True)
def always_due(monkeypatch):
    monkeypatch.setattr(loop, "SAVE_SECONDS", -1)


@pytest.mark.parametrize(("error", "fault"), [(KeyboardInterrupt, "stop"), (PregroupError, "spoil")])
def test_a_killed_or_diverged_run_resumes_to_the_result_of_an_unbroken_one(error, fault, tmp_path):
    with pytest.raises(error):
        run(tmp_path, **{fault: 5})
    assert Checkpoint(tmp_path).read().steps == 5
    assert run(tmp_path, stop=4) == run(None) == run(tmp_path, stop=11)


def test_a_checkpoint_serves_only_its_own_run(tmp_path):
    run(tmp_path, identity={"texts": ("a", "b")})
    run(tmp_path, identity={"texts": ("a", "b")})
    for cause, other in ("texts", {"identity": {"texts": ["a"]}}), ("dimensions", {"width": 4}):
        with pytest.raises(PregroupError, match=f"differs in its {cause}"):
            run(tmp_path, **other)


def test_the_rate_rises_and_falls_and_the_gradient_is_clipped():
    weight = torch.zeros(1, requires_grad=True)
    fitting, places = Fitting({"weight": weight}, torch.optim.SGD([weight], 2), clip=0.5), []
    for _ in fitting.steps(4, ramp(0.5)):
        fitting.descend(-100 * weight.sum())
        places.append(weight.item())
    assert places == pytest.approx([0.25, 1, 1.75, 2])
