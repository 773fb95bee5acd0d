"""Draws docs/benchmarks/speed.svg from the ratios on the benchmark pages."""

import math
import re
from pathlib import Path

PAGES = Path(__file__).resolve().parents[2] / "docs/benchmarks"
LAST_CELL = r".*\| ([\d.]+) \|$"

# The job, the peer, the page, and a pattern for the ratio on it.
BARS = [
    ("Segmenting, by document", "jieba-rs", "segmenter", r"^\| words, by 200 lines " + LAST_CELL),
    ("Segmenting, by line", "jieba-rs", "segmenter", r"^\| words, by line " + LAST_CELL),
    ("Segmenting, 10 characters", "jieba-rs", "segmenter", r"^\| words, by 10 char" + LAST_CELL),
    ("Index tokens, by line", "jieba-rs", "segmenter", r"^\| index, by line " + LAST_CELL),
    ("Segmenting and tagging", "jieba-rs", "tagger", r"^\| Raw Chinese" + LAST_CELL),
    ("Segmenting in Go", "gojieba", "interfaces", r"\| gojieba \| [\d.]+ \| ([\d.]+) "),
    ("Segmenting in Lucene", "smartcn", "interfaces", r"\| smartcn \| [\d.]+ \| ([\d.]+) "),
    ("Inference and training", "hmmlearn, dynamax", "engine", r"libhmm is \*\*([\d.]+) times"),
    ("Tagging English", "NLTK", "tagger", r"^\| English words " + LAST_CELL),
]
LEFT, DECADE, ROW = 330, 170, 26  # pixels


def ratio_on(page: str, pattern: str) -> float:
    found = re.search(pattern, (PAGES / f"{page}.md").read_text("utf-8"), re.MULTILINE)
    if found is None:
        raise SystemExit(f"{page}.md has no figure for {pattern}")
    return float(found[1])


def text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}">{words}</text>'


def main() -> None:
    bottom = 40 + ROW * len(BARS)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 30}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(LEFT, 22, "start", "Times as fast as the peer (logarithmic scale)"),
    ]
    for tick in (1, 2, 5, 10, 20, 50, 100):
        x = LEFT + DECADE * math.log10(tick)
        parts.append(f'<path d="M{x:.0f} 34V{bottom}" stroke="#ddd"/>')
        parts.append(text(x, bottom + 18, "middle", f"{tick}x"))
    for row, (job, peer, page, pattern) in enumerate(BARS):
        ratio, y = ratio_on(page, pattern), 40 + ROW * row
        width = DECADE * math.log10(ratio)
        parts.append(f'<path d="M{LEFT} {y}h{width:.0f}v18H{LEFT}z" fill="#0072b2"/>')
        parts.append(text(LEFT - 8, y + 14, "end", f"{job} ({peer})"))
        parts.append(text(LEFT + width + 6, y + 14, "start", f"{ratio:.{int(ratio < 10)}f}x"))
    (PAGES / "speed.svg").write_text("\n".join([*parts, "</svg>\n"]), "utf-8")


if __name__ == "__main__":
    main()
