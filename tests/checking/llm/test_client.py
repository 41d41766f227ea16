"""The client against stand-in servers on loopback, which answer or fail as each test says."""

import json
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from d2t_jax.checking.llm import model_finders
from d2t_jax.checking.llm.client import Client, Usage
from d2t_jax.errors import InputError, InputWarning
from tests.checking.llm.made_up import answer, cell, says

HANG, HANG_UP = "hang", "hang up"


def completion(text):
    usage = {"prompt_tokens": 11, "completion_tokens": 7}
    return 200, json.dumps({"choices": [{"message": {"content": text}}], "usage": usage})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["Authorization"], body))
        reply = server.replies[min(len(server.requests), len(server.replies)) - 1]
        if reply == HANG:
            server.ended.wait()
        if reply in (HANG, HANG_UP):
            return
        status, text = reply
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if text[:1] == "<" else "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(monkeypatch, allow_port):
    """Starts a server that gives some replies in turn, and then repeats the last."""
    servers = []

    def start(*replies):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.replies, server.requests, server.ended = replies, [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        allow_port(server.server_port)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.ended.set()
        server.shutdown()
        server.server_close()


def test_a_request_holds_the_model_and_the_prompt_and_nothing_else(serve, monkeypatch):
    server = serve(completion("Hello"))
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    client = Client("tiny")
    assert client("Hi") == "Hello"
    body = {"model": "tiny", "messages": [{"role": "user", "content": "Hi"}]}
    assert server.requests == [("/v1/chat/completions", "Bearer made-up-key", body)]
    assert client.usage == Usage(calls=1, prompt_tokens=11, answer_tokens=7)


def test_a_named_model_checks_a_text_and_a_second_run_is_free(serve, shop):
    server = serve(completion(answer(says("400 units", cell("Units", "Candle"), "400"))))
    text = "The Candle sold 400 units."
    first, second = (shop.check(text, model_finders("tiny")).claims for _ in range(2))
    assert first == second
    assert [(x.verdict, x.correct) for x in first] == [("contradicted", "420")]
    assert len(server.requests) == 1


@pytest.mark.parametrize("url", [None, "", "localhost:8080", "file:///models"])
def test_without_a_server_nothing_is_sent(monkeypatch, url):
    if url is not None:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
    with pytest.raises(InputError, match=r"OPENAI_BASE_URL: .* nothing was sent"):
        model_finders("tiny")


def test_a_function_needs_no_openai():
    code = "import sys, d2t_jax.checking.llm as x; x.model_finders(str)"
    code += "; print('openai' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("failure", [(429, "{}"), (503, "{}"), HANG_UP])
def test_a_passing_failure_is_retried(serve, failure):
    server = serve(failure, completion("Hello"))
    assert Client("tiny")("Hi") == "Hello"
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("reply", "requests", "message"),
    [
        ((429, "{}"), 2, "rate limit after 2 tries"),
        ((500, '{"error": {"message": "out of\\nmemory"}}'), 2, "HTTP 500: out of memory"),
        (HANG_UP, 2, "cannot be reached after 2 tries"),
        ((401, '{"error": {"message": "bad key made-up-key"}}'), 1, "Check OPENAI_API_KEY"),
        ((404, '{"error": {"message": "no model for made-up-key"}}'), 1, "'tiny' .HTTP 404"),
        ((400, '{"error": {"message": "too long"}}'), 1, "too long.*context length"),
        ((200, "<html>Sign in</html>"), 1, "no chat completion"),
        ((200, '{"choices": []}'), 1, "no chat completion"),
        ((200, '{"choices": [{"mess'), 1, "no chat completion"),
        (completion(["a list"]), 1, "no chat completion"),
    ],
)
def test_a_lasting_failure_is_one_message(serve, monkeypatch, tmp_path, reply, requests, message):
    server = serve(reply)
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    client = Client("tiny", retries=1)
    for prompt in ("first", "second"):
        with pytest.raises(InputError, match=message) as caught:
            client(prompt)
    assert str(caught.value).startswith(os.environ["OPENAI_BASE_URL"])
    assert "made-up-key" not in str(caught.value)
    assert "\n" not in str(caught.value)
    assert len(server.requests) == requests
    assert not list(tmp_path.rglob("*.json"))


def test_a_server_that_never_answers_times_out(serve):
    serve(HANG)
    with pytest.raises(InputError, match="timed out after 2 tries"):
        Client("tiny", retries=1, timeout=0.2)("Hi")


def test_a_dead_server_is_named_without_its_password(monkeypatch, allow_port):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        allow_port(port := unheard.getsockname()[1])
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://ada:secret@127.0.0.1:{port}/v1")
        with pytest.raises(InputError, match=f"^http://127.0.0.1:{port}/v1: cannot be reached"):
            Client("tiny", retries=0)("Hi")


def test_the_cache_is_keyed_by_server_model_and_prompt(serve):
    serve(completion("a"), completion("b"), completion("c"))
    asked = [("tiny", "Hi"), ("tiny", "Ho"), ("small", "Hi")]
    assert [Client(model)(prompt) for model, prompt in asked * 2] == [*"abcabc"]
    serve(completion("d"))
    client = Client("tiny")
    assert [client("Hi"), client("Hi")] == ["d", "d"]
    assert client.usage == Usage(1, 1, 11, 7)


def test_a_damaged_cache_file_is_asked_again(serve, tmp_path):
    serve(completion("a"), completion("b"))
    Client("tiny")("Hi")
    (kept,) = (tmp_path / "cache").rglob("*.*")
    kept.write_text('"cut sho')
    assert [Client("tiny")("Hi"), Client("tiny")("Hi")] == ["b", "b"]


def test_a_cache_that_cannot_be_written_costs_only_a_warning(serve, tmp_path):
    serve(completion("a"))
    (tmp_path / "cache").write_text("a file")
    with pytest.warns(InputWarning, match="no answer is cached"):
        assert Client("tiny")("Hi") == "a"


def test_threads_that_write_one_answer_leave_one_whole_file(serve, tmp_path):
    serve(completion("a"))
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(Client("tiny"), ["Hi"] * 16)) == {"a"}
    assert [x.read_text() for x in (tmp_path / "cache").rglob("*.*")] == ['"a"']


def test_one_bound_holds_over_all_texts_and_parts(shop):
    together, lock, flying, peaks = threading.Barrier(3), threading.Lock(), set(), []

    def model(prompt):
        with lock:
            flying.add(prompt)
            peaks.append(len(flying))
        together.wait(60)  # This breaks unless three calls are in flight at once.
        with lock:
            flying.remove(prompt)
        return answer(*({"sentence": n, "quote": "Line", "reason": "absent"} for n in range(1, 26)))

    client = Client(model, calls_at_once=3)
    texts = [" ".join(f"Line {'a' * n}{letter}." for n in range(2, 77)) for letter in "xyz"]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda text: shop.check(text, model_finders(client)), texts))
    assert max(peaks) == 3
    assert client.usage.calls == 9
    assert [len(x.claims) for x in found] == [75] * 3


def test_a_function_must_return_a_string(shop):
    with pytest.raises(InputError, match="llm: returned NoneType"):
        shop.check("The Candle sold well.", model_finders(lambda prompt: None))


@pytest.mark.skipif(
    "D2T_TEST_LLM_URL" not in os.environ,
    reason="D2T_TEST_LLM_URL names no server on 127.0.0.1 that has SmolLM2-360M-Instruct",
)
def test_a_small_real_model_costs_only_coverage(monkeypatch, allow_port, shop):
    allow_port(urlsplit(os.environ["D2T_TEST_LLM_URL"]).port)
    monkeypatch.setenv("OPENAI_BASE_URL", os.environ["D2T_TEST_LLM_URL"])
    client = Client(os.environ.get("D2T_TEST_LLM", "HuggingFaceTB/SmolLM2-360M-Instruct"))
    found = shop.check(
        "The Candle sold 420 units. The Apron sold 999 units.", model_finders(client)
    )
    false = {x.verdict for x in found.claims if x.start >= found.text.index("The Apron")}
    assert false - {"supported"}
    assert shop.fix(found).text.startswith("The Candle sold 420 units.")
    assert client.usage.prompt_tokens > 1000
