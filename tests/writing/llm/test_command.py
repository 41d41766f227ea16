"""`d2t generate --llm` against a stand-in server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from texts import llm as benchmark

import d2t_jax as d2t
from d2t_jax.cli import main
from tests.checking.llm.made_up import EXAMPLES
from tests.writing.llm.scripted import TRUE, Scripted, candle


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.model(body["messages"][0]["content"])
        if isinstance(reply, str):
            usage = {"prompt_tokens": 11, "completion_tokens": 7}
            reply = 200, {"choices": [{"message": {"content": reply}}], "usage": usage}
        self.send_response(reply[0])
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply[1]).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, allow_port):
    """Answers with its `model`, which gives a text, or else a status and a body."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    allow_port(server.server_port)
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
    yield server
    server.shutdown()
    server.server_close()


def generate(*arguments):
    return CliRunner().invoke(main, ["generate", *map(str, arguments)])


def of_rows(shop, rows, *options):
    columns = ("--columns", "Product,Units", "--rows", rows)
    return generate(shop, *columns, "--llm", "tiny", "--format", "jsonl", *options)


def test_rows_are_written_or_marked_and_the_cost_is_told(server, shop):
    server.model = Scripted(TRUE, entries=[candle("420")])
    result = of_rows(shop, "1-2")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["text"], first["plain"], second["plain"]) == (TRUE, False, True)
    assert result.stderr.splitlines() == [
        "Text 2, part 1 is the template's. The model's last try was refused: 'Candle' is not among "
        "the facts.",
        "Paragraphs kept at the first try: 1, at a later one: 0, from templates: 1; "
        "model calls: 5, cached answers: 0, tokens sent: 55, tokens received: 35.",
    ]


def test_a_stopped_run_repeats_no_call(server, shop):
    server.model = Scripted("No.", (401, {}))
    stopped = of_rows(shop, "1")
    assert stopped.exit_code == 2
    assert "model calls: 1," in stopped.stderr
    server.model = Scripted(TRUE, entries=[candle("420")])
    again = of_rows(shop, "1")
    assert json.loads(again.stdout)["text"] == TRUE
    assert "model calls: 2, cached answers: 1," in again.stderr


def test_calls_keep_to_their_bound(server, shop):
    both, in_flight, most = threading.Barrier(2, timeout=60), [], []

    def model(prompt):
        in_flight.append(prompt)
        most.append(len(in_flight))
        both.wait()
        in_flight.remove(prompt)
        return "No."

    server.model = model
    assert of_rows(shop, "1-4", "--calls-at-once", "2").exit_code == 0
    assert (max(most), len(most)) == (2, 12)


def test_a_recap_is_whole_though_no_prompt_fits_the_model(server):
    server.model = Scripted((400, {"error": {"message": "exceeds the available context size"}}))
    result = generate(EXAMPLES / "mlb_game.json", "--llm", "tiny")
    assert result.stdout == generate(EXAMPLES / "mlb_game.json").stdout
    assert "Game 1, paragraph 2 is the template's" in result.stderr
    assert "too long for the model's context" in result.stderr


def test_a_summary_is_marked(server, shop):
    server.model = Scripted("No.")
    row = json.loads(generate(shop, "--summary", "--llm", "tiny", "--format", "jsonl").stdout)
    assert row["text"] == d2t.summarize(d2t.read(shop)).text
    assert row["plain_paragraphs"] == list(range(len(row["paragraphs"])))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--style", "Terse."], "are for --llm"),
        (["--llm", "tiny", "--unguarded"], "is always checked"),
        (["--llm", "tiny"], "OPENAI_BASE_URL: is not set"),
    ],
)
def test_options_that_do_not_fit_are_refused(shop, options, message):
    result = generate(shop, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_benchmark_asks_for_paragraphs_and_then_for_their_statements(shop, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(benchmark.main, list(map(str, arguments))).stdout

    folder = tmp_path / "set"
    run("plan", folder, shop)
    answers = {}
    for case in benchmark.cases_in(folder):
        answers[case.name(is_false=False)] = case.assignment.template
        answers[case.name(is_false=True)] = "The Kettle sold 5 units."
    for number in range(3):
        out = tmp_path / f"round{number}"
        run("prompts", folder, "--out", out)
        for path in out.rglob("*.prompt"):
            path.with_suffix(".answer").write_text(answers.get(path.stem, ""), "utf-8")
        run("pack", out, folder / benchmark.ANSWERS)
    assert run("prompts", folder, "--out", tmp_path / "last") == "0 prompts have no answer.\n"
    count, score = len(answers) // 2, run("score", folder)
    assert f"True paragraphs: {count} of {count} kept" in score
    assert f"With a planted error: 0 of {count} kept" in score
