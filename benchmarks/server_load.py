"""Load `karaka serve` with concurrent clients, and check every answer.

    python benchmarks/server_load.py data

Each client sends its next request as soon as it has an answer: one sentence of the timing set, or
in one request of four a batch of 2 to 16. An answer is right if it has the request's ids and texts
in order, with exactly the sentences that the library gives. A refusal counts as lost. Exits with 1
if any answer is wrong or lost. The clients share the server's cores. Memory is read from /proc, so
this runs on Linux.
"""

import argparse
import random
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from statistics import quantiles
from typing import Any, Literal, NamedTuple

import orjson
from timing_set import timing_set

import karaka
from karaka.labeler import usable_cores

INTERVALS = 6
TIMEOUT_SECONDS = 60


class Answer(NamedTuple):
    outcome: Literal["right", "wrong", "lost"]
    texts: int
    seconds: float


@contextmanager
def server(model: str) -> Iterator[tuple[int, int]]:
    """The command's port and process id, while it runs."""
    command = [sys.executable, "-m", "karaka", "serve", "--port", "0", "--model", model]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            if address is None:
                sys.exit("the server did not start")
            yield int(address[1]), process.pid
        finally:
            process.send_signal(signal.SIGINT)


def megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+) kB", status)[1]) * 1024 / 1e6


def ask(connection: HTTPConnection, records: list[dict[str, str]]) -> list[Any] | None:
    """The documents that the server returns, or None if it gives none."""
    single = len(records) == 1
    path, body = ("/label", records[0]) if single else ("/label/batch", {"texts": records})
    try:
        connection.request("POST", path, orjson.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        content = response.read()
    except (OSError, HTTPException):
        connection.close()
        return None
    if response.status != 200:
        return None
    return [orjson.loads(content)] if single else orjson.loads(content)["documents"]


def client(
    number: int, port: int, expected: dict[str, Any], deadline: float, answers: list[Answer]
) -> None:
    chance, texts, serial = random.Random(number), list(expected), count()
    with closing(HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)) as connection:
        while (started := time.monotonic()) < deadline:
            chosen = chance.choices(texts, k=chance.randint(2, 16) if chance.random() < 0.25 else 1)
            records = [{"id": f"{number}-{next(serial)}", "text": text} for text in chosen]
            documents = ask(connection, records)
            seconds = time.monotonic() - started
            wanted = [(each["id"], each["text"], expected[each["text"]]) for each in records]
            got = [(each["id"], each["text"], each["sentences"]) for each in documents or ()]
            outcome = "lost" if documents is None else "right" if got == wanted else "wrong"
            answers.append(Answer(outcome, len(records), seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that 'karaka data' built")
    parser.add_argument("--model", default="default")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--sample", type=int, help="sentences to draw from; by default, all")
    options = parser.parse_args()

    texts = [document.text for document in timing_set(options.data)][: options.sample]
    labelled = karaka.load(options.model).pipe(texts)
    expected = {document.text: document.to_dict()["sentences"] for document in labelled}
    answers: list[Answer] = []
    with server(options.model) as (port, pid), ThreadPoolExecutor(options.clients) as pool:
        print(f"{usable_cores()} cores, {options.clients} clients\nsecond  texts/s  server MB")
        print(f"{0:6}  {'':7}  {megabytes(pid):9.0f}", flush=True)
        started, seen, step = time.monotonic(), 0, options.seconds / INTERVALS
        clients = [
            pool.submit(client, number, port, expected, started + options.seconds, answers)
            for number in range(options.clients)
        ]
        for interval in range(1, INTERVALS + 1):
            time.sleep(max(0, started + interval * step - time.monotonic()))
            fresh = answers[seen:]
            seen += len(fresh)
            rate = sum(answer.texts for answer in fresh if answer.outcome == "right") / step
            print(f"{interval * step:6.0f}  {rate:7.0f}  {megabytes(pid):9.0f}", flush=True)
        for finished in clients:
            finished.result()
        seconds = time.monotonic() - started

    outcomes = [answer.outcome for answer in answers]
    wrong, lost = outcomes.count("wrong"), outcomes.count("lost")
    right = sum(answer.texts for answer in answers if answer.outcome == "right")
    waits = quantiles((answer.seconds * 1000 for answer in answers), n=100, method="inclusive")
    print(f"{len(answers):,} requests: {wrong} wrong, {lost} lost")
    print(f"{len(answers) / seconds:.0f} requests/s, {right / seconds:.0f} texts/s")
    print(f"wait: median {waits[49]:.0f} ms, 99th percentile {waits[98]:.0f} ms")
    sys.exit(1 if wrong or lost else 0)


if __name__ == "__main__":
    main()
