"""Twenty stop lists with their controls, against one `keywords --rank tfidf` run. The target is a ratio under 10.

python -m benchmarks.experiment_speed DATA [--repeats 1]
"""

import argparse
import json
import tempfile
from pathlib import Path

import cjk_tfidf
from benchmarks.processes import ours, print_table, side_by_side

VARIANTS = 20
STEP = 25  # each list has this many more of the corpus's main terms than the last, so each changes the results


def write_spec(folder: Path, corpus: Path, labels: bool) -> Path:
    lines = [f"input = {json.dumps(str(corpus))}", f"labels = {json.dumps(labels)}", "[base]", 'rank = "tfidf"']
    for number in range(VARIANTS):
        lines += [f"[variants.list{number}]", f'stopwords = ["builtin", "{number}.txt"]']
    path = folder / f"labels-{labels}.toml"
    path.write_text("\n".join(lines), "utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=1)
    arguments = parser.parse_args()
    corpus = (arguments.data / "corpora" / "ja-news.jsonl").resolve()
    main_terms = cjk_tfidf.extract_keywords(corpus, overall=True, rank="tfidf", top=VARIANTS * STEP)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for number in range(VARIANTS):
            words = [keyword.term for keyword in main_terms[: (number + 1) * STEP]]
            (folder / f"{number}.txt").write_text("\n".join(words), "utf-8")
        commands = {"keywords": ["keywords", corpus, "--rank", "tfidf", "-o", folder / "keywords.jsonl"]}
        for name, labels in (("experiment", False), ("experiment with classification", True)):
            commands[name] = ["experiment", "run", write_spec(folder, corpus, labels), "-o", folder / "results"]
        results = side_by_side({name: ours(*command) for name, command in commands.items()}, arguments.repeats)
    rows = [[name, f"{took:.1f}", f"{took / results['keywords'].seconds:.2f}"] for name, (took, _) in results.items()]
    print_table(["Command", "Seconds", "Ratio"], rows)


if __name__ == "__main__":
    main()
