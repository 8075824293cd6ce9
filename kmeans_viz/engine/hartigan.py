"""Single-point moves, which see gains that an assign cannot."""

import numpy as np

from .arrays import Floats, Ints, squared_norms
from .distances import label_mask, tag
from .jobs import Job
from .sample import Sample

# One point barely shifts the mean of this many, so moves between such clusters can go together.
CROWD = 12


def transfers_job(sample: Sample, means: Floats, sizes: Floats, labels: Ints) -> Job[Ints]:
    """Labels (r, n) after one pass of Hartigan's rule, on points of unit weight.

    A point that leaves a cluster of m saves m / (m − 1) times its squared distance, as the mean
    follows. Joining one costs only m / (m + 1) times. So a move can pay even to a farther mean.
    """
    r, k = sizes.shape
    joining = sizes / (sizes + 1)
    leaving = np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)
    cells = labels + np.arange(0, r * k, k)[:, None]
    staying = (leaving / np.maximum(joining, 0.5)).astype(np.float32).take(cells)
    wanted = np.empty_like(labels)
    for runs, rows, tile in sample.tiles(means, joining):
        width = tile.shape[2]
        own = (cells[runs, rows] - runs.start * k) * width + np.arange(width)
        tile.reshape(-1)[own] *= staying[runs, rows]
        wanted[runs, rows] = tag(tile).min(axis=1)
        yield 0.0
    wanted &= label_mask(k)

    movers = (wanted != labels).ravel().nonzero()[0]
    run, row = np.divmod(movers, labels.shape[1])
    source, target = cells.take(movers), wanted.take(movers) + run * k
    points, flat = sample.points.take(row, axis=0), means.reshape(r * k, -1)
    saved = leaving.take(source) * squared_norms(points - flat.take(source, axis=0))
    gains = saved * (1 - 1e-9) - joining.take(target) * squared_norms(
        points - flat.take(target, axis=0)
    )
    # A small cluster takes part only in its best move: a second would be priced wrongly.
    order = gains.argsort()
    best = np.empty(r * k, np.intp)
    best[np.column_stack([source, target])[order].ravel()] = order.repeat(2)
    crowded, each = sizes.ravel() >= CROWD, np.arange(len(movers))
    allowed = (crowded[source] | (best[source] == each)) & (
        crowded[target] | (best[target] == each)
    )
    refused = movers[~allowed | (gains <= 0)]
    wanted.ravel()[refused] = labels.take(refused)
    return wanted
