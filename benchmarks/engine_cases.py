"""The data that the engine is measured on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

KINDS = ("separated", "overlapping", "uniform")


@dataclass(frozen=True)
class Case:
    kind: str
    n: int
    d: int
    k: int

    def __str__(self) -> str:
        return f"{self.kind} n={self.n:,} d={self.d} k={self.k}"

    def make(self) -> tuple[np.ndarray, np.ndarray]:
        """Points (n, d) and their groups (n,): k Gaussian blobs of unequal size, or no groups."""
        rng = np.random.default_rng([KINDS.index(self.kind), self.n, self.d, self.k])
        groups = rng.choice(self.k, self.n, p=rng.dirichlet(np.full(self.k, 8)))
        if self.kind == "uniform":
            return rng.random((self.n, self.d)), groups
        centres = rng.random((self.k, self.d))
        gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
        neighbour = np.median(np.sort(gaps, axis=1)[:, 1])
        spread = neighbour * (0.1 if self.kind == "separated" else 0.35)
        return rng.normal(centres[groups], spread), groups


CASES = {
    "lloyd": [
        Case("separated", 100_000, 3, 5),
        Case("uniform", 100_000, 2, 8),
        Case("overlapping", 100_000, 8, 16),
        Case("overlapping", 100_000, 16, 32),
        Case("uniform", 100_000, 12, 10),
        Case("separated", 300_000, 4, 20),
        Case("separated", 1_000_000, 2, 3),
        Case("overlapping", 1_000_000, 3, 8),
        Case("uniform", 1_000_000, 3, 10),
    ],
    "large": [
        Case("separated", 100_000, 3, 5),
        Case("uniform", 100_000, 2, 12),
        Case("overlapping", 100_000, 8, 16),
        Case("separated", 100_000, 16, 32),
        Case("uniform", 100_000, 6, 10),
        Case("overlapping", 300_000, 2, 20),
        Case("separated", 1_000_000, 2, 3),
        Case("overlapping", 1_000_000, 3, 8),
    ],
    "small": [
        Case("separated", 1000, 2, 3),
        Case("uniform", 1000, 3, 8),
        Case("overlapping", 2000, 3, 5),
        Case("separated", 2000, 16, 12),
        Case("overlapping", 5000, 8, 16),
        Case("uniform", 5000, 2, 20),
        Case("separated", 10_000, 3, 32),
        Case("overlapping", 10_000, 2, 6),
        Case("uniform", 10_000, 6, 10),
    ],
    "elbow": [
        Case("separated", 2000, 3, 5),
        Case("overlapping", 2000, 8, 7),
        Case("uniform", 2000, 2, 5),
        Case("separated", 100_000, 3, 5),
        Case("overlapping", 100_000, 8, 7),
        Case("uniform", 100_000, 2, 5),
    ],
    "silhouette": [
        Case("separated", 20_000, 3, 5),
        Case("overlapping", 20_000, 16, 12),
        Case("uniform", 20_000, 2, 32),
    ],
    "rand": [Case("uniform", 1_000_000, 1, 5), Case("uniform", 1_000_000, 1, 32)],
    "pauses": [
        Case("separated", 2000, 3, 8),
        Case("separated", 1_000_000, 3, 50),
        Case("separated", 50_000, 200, 20),
    ],
}


def cases(section: str, shuffle: int | None) -> list[Case]:
    """The section's cases. With a `shuffle` seed they keep their sizes and get other shapes."""
    if shuffle is None:
        return CASES[section]
    rng = np.random.default_rng([shuffle, list(CASES).index(section)])
    drawn = []
    for i, case in enumerate(CASES[section]):
        # scikit-learn needs minutes for a million points that are also wide and many-clustered.
        most_d, most_k = (4, 12) if case.n > 200_000 else (16, 32)
        d, k = np.exp(rng.uniform(np.log([2, 3]), np.log([most_d, most_k]))).round().astype(int)
        drawn.append(Case(KINDS[(i + shuffle) % 3], case.n, int(d), int(k)))
    return drawn


def read_sets(folder: Path) -> dict[str, tuple[np.ndarray, np.ndarray | None]]:
    """Each `NAME.csv` or `NAME.csv.gz` in the folder: its points, and its `label` column if any."""
    sets = {}
    for path in sorted([*folder.glob("*.csv"), *folder.glob("*.csv.gz")]):
        table = np.genfromtxt(path, delimiter=",", names=True)
        names = table.dtype.names
        points = np.column_stack([table[name] for name in names if name != "label"])
        sets[path.name.split(".")[0]] = points, table["label"] if "label" in names else None
    return sets
