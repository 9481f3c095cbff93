"""Time `karaka label` against BERT-per-verb, side by side.

    python benchmarks/baseline.py data

The baseline is the design of AllenNLP's labeler: bert-base-uncased in PyTorch fp32, one pass for
each verb or modal, in length-sorted batches of 32. Only its encoder is timed, on an even sample.
Karaka is timed as a command, from raw text to JSON Lines, start-up included.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import torch
import transformers
from timing_set import distinct, timing_set, write_lines

import karaka
from karaka.labeler import usable_cores

BERT = "google-bert/bert-base-uncased"
BATCH = 32


def baseline_rate(documents: list[karaka.Document]) -> float:
    """Records a second. The documents' tags say where the verbs are."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT)
    bert = transformers.AutoModel.from_pretrained(BERT, dtype=torch.float32).eval()
    inputs = [
        tokenizer([word.text for word in sentence.words], is_split_into_words=True)["input_ids"]
        for document in documents
        for sentence in document.sentences
        for tag in sentence.tags or ()
        if tag.startswith(("VB", "MD"))
    ]
    inputs.sort(key=len)
    batches = [
        tokenizer.pad({"input_ids": inputs[start : start + BATCH]}, return_tensors="pt")
        for start in range(0, len(inputs), BATCH)
    ]
    with torch.inference_mode():
        bert(**batches[len(batches) // 2])
        started = time.perf_counter()
        for batch in batches:
            bert(**batch)
    return len(documents) / (time.perf_counter() - started)


def command_rate(texts: list[str], model: str, runs: int) -> float:
    """Records a second, the median of the runs."""
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        source = write_lines(texts, Path(folder) / "texts.txt")
        for run in range(runs):
            output = Path(folder) / f"{run}.jsonl"
            command = [sys.executable, "-m", "karaka", "label", source, "-o", output]
            started = time.perf_counter()
            subprocess.run([*command, "--model", model], check=True, capture_output=True)
            seconds.append(time.perf_counter() - started)
    return len(texts) / median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that 'karaka data' built")
    parser.add_argument("--model", default="default")
    parser.add_argument("--sample", type=int, default=1000, help="records for the baseline")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--posts", type=Path, help="a text file of posts to time as well")
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    torch.set_num_threads(usable_cores())

    sets = {
        "timing set": timing_set(options.data),
        "EWT dev": distinct(options.data / "ewt.dev.conll"),
    }
    if options.posts:
        posts = dict.fromkeys(options.posts.read_text(encoding="utf-8").splitlines())
        sets["posts"] = list(karaka.load(options.model).pipe(posts.keys()))
    print(f"{usable_cores()} cores; records a second")
    for name, documents in sets.items():
        theirs = baseline_rate(documents[:: max(1, len(documents) // options.sample)])
        ours = command_rate([document.text for document in documents], options.model, options.runs)
        print(
            f"{name} ({len(documents):,}): baseline {theirs:.1f}, karaka label {ours:.0f}, "
            f"{ours / theirs:.1f}x",
            flush=True,
        )


if __name__ == "__main__":
    main()
