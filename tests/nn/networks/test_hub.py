"""Names on the Hub, against a stand-in for it that fills a private cache."""

import shutil
import types

import huggingface_hub
import pytest
import safetensors.numpy
from huggingface_hub import constants

from d2t_jax.errors import InputError
from d2t_jax.nn.hugging_face.reading import Unreachable, pinned, read_pretrained, read_vocabulary
from tests import tiny_models

OLD, NEW = "1" * 40, "2" * 40


class Hub:
    """Serves one model, `org/tiny`, and records each request."""

    def __init__(self, folder):
        self.files, self.cache = tiny_models.write("t5", folder / "hub"), folder / "cache"
        self.branches, self.requests, self.error = {"main": NEW, "first": OLD}, [], None

    def model_info(self, name, *, revision, timeout):
        self.requests.append("listing")
        if self.error:
            raise self.error
        files = [types.SimpleNamespace(rfilename=x.name) for x in sorted(self.files.iterdir())]
        return types.SimpleNamespace(sha=self.branches.get(revision, revision), siblings=files)

    def hf_hub_download(self, name, file, *, revision):
        repository, commit = self.cache / "models--org--tiny", self.branches.get(revision, revision)
        path = repository / "snapshots" / commit / file
        path.parent.mkdir(parents=True, exist_ok=True)
        if revision != commit:
            (repository / "refs").mkdir(exist_ok=True)
            (repository / "refs" / revision).write_text(commit)
        if not path.exists():
            self.requests.append(file)
            shutil.copy(self.files / file, path)
        return str(path)


class TransportError(Exception):
    """The HTTP client's error for a request that got no answer."""


def answer(status):
    error = OSError(f"{status} Error")
    error.response = types.SimpleNamespace(status_code=status)
    return error


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub = Hub(tmp_path)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(hub.cache))
    monkeypatch.setattr(huggingface_hub, "model_info", hub.model_info)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", hub.hf_hub_download)
    return hub


def test_only_the_needed_files_are_downloaded(hub):
    assert pinned("org/tiny") == f"org/tiny@{NEW}"
    read_vocabulary("org/tiny")
    read_pretrained("org/tiny")
    expected = "listing config.json listing spiece.model listing model.safetensors"
    assert hub.requests == expected.split()


def test_a_cached_commit_needs_no_request_and_prints_nothing(hub, capfd):
    read_pretrained("org/tiny@first")
    hub.requests.clear()
    source = f"org/tiny@{OLD}"
    assert pinned(source) == source
    read_pretrained(source)
    read_vocabulary(source)
    assert (hub.requests, *capfd.readouterr()) == ([], "", "")


def test_a_branch_is_followed_and_the_cache_answers_without_a_connection(hub):
    hub.branches["main"] = OLD
    read_pretrained("org/tiny")
    hub.branches["main"] = NEW
    read_pretrained("org/tiny")
    hub.error = TransportError("timed out")
    assert pinned("org/tiny") == f"org/tiny@{NEW}"
    read_pretrained("org/tiny")


def test_a_missing_shard_is_downloaded(hub):
    tensors = list(safetensors.numpy.load_file(hub.files / "model.safetensors").items())
    (hub.files / "model.safetensors").unlink()
    shards = [f"model-0000{number}-of-00002.safetensors" for number in (1, 2)]
    for index, shard in enumerate(shards):
        safetensors.numpy.save_file(dict(tensors[index::2]), hub.files / shard)
    read_pretrained(f"org/tiny@{OLD}")
    next(hub.cache.rglob(shards[1])).unlink()
    hub.requests.clear()
    for _ in range(2):
        read_pretrained(f"org/tiny@{OLD}")
    assert hub.requests == ["listing", shards[1]]


def test_a_folder_wins_over_a_name(hub, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiny_models.write("gpt2", tmp_path / "org" / "tiny@first")
    assert read_pretrained("org/tiny@first").config.family == "gpt2"
    assert (pinned("org/tiny@first"), hub.requests) == ("org/tiny@first", [])


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        (TransportError("timed out"), Unreachable),
        (answer(503), Unreachable),
        (answer(401), InputError),
        (answer(404), InputError),
    ],
)
def test_no_connection_is_told_apart_from_an_unknown_name(hub, error, kind):
    read_vocabulary("org/tiny")
    hub.error = error
    with pytest.raises(InputError) as raised:
        read_pretrained("org/tiny")
    assert raised.type is kind
    assert ("no connection" in str(raised.value)) == (kind is Unreachable)


def test_offline_mode_counts_as_no_connection(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(Unreachable, match="no connection"):
        read_pretrained(f"org/tiny@{OLD}")
