"""The engine against scikit-learn and bkmeans, with each target marked as met or not."""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_info

from . import engine_pauses, engine_quality, engine_speed
from .engine_cases import cases

TIMED = {
    "lloyd": (engine_speed.lloyd, "Lloyd to its fixed point, from the same start"),
    "large": (engine_speed.large, "The default fit against KMeans(n_init=10)"),
    "small": (engine_speed.small, "Small fits against KMeans(n_init=10)"),
    "elbow": (engine_speed.elbow, "The elbow to k = 10 against ten such fits"),
    "silhouette": (engine_speed.silhouette, "The exact silhouette"),
    "rand": (engine_speed.rand, "The adjusted Rand index"),
    "pauses": (engine_pauses.pauses, "Each job's time, and its longest stretch without a yield"),
}
JUDGED = {
    "optima": (engine_quality.optima, "Published records and reference clusters"),
    "breathing": (engine_quality.breathing, "Large k against bkmeans"),
    "suggestion": (engine_quality.suggestion, "The suggested k"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="a folder of CSV data sets")
    parser.add_argument("--only", nargs="+", choices=[*TIMED, *JUDGED], default=[*TIMED, *JUDGED])
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="draw other shapes of data")
    arguments = parser.parse_args()
    if arguments.data and not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    for pool in threadpool_info():
        print(pool["internal_api"], pool.get("architecture", ""), pool["num_threads"], "threads")
    print("Rows give our time, the peer's, and how many times faster ours is; then J, ours / its.")
    for name in arguments.only:
        section, title = (TIMED | JUDGED)[name]
        print(f"\n{title}", flush=True)
        if name in TIMED:
            section(cases(name, arguments.shuffle))
        else:
            section(arguments.data, arguments.shuffle or 0)


if __name__ == "__main__":
    main()
