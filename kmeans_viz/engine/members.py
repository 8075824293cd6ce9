"""Sums of distances to all the members of one cluster, and cheap bounds on them."""

import math

import numpy as np

from .arrays import Floats, Ints, middle, product, squared_norms
from .distances import lift_centroids, lift_points, squared_distances
from .jobs import Job, blocks

TILE = (64, 1024)  # Queries by members: half a megabyte.


class Members:
    """The `rows` (m,) of `points`, also `lifted` (d + 2, m) about a `centre` among them."""

    def __init__(self, points: Floats, rows: Ints, centre: Floats, lifted: Floats) -> None:
        self.points, self.rows, self.centre, self.lifted = points, rows, centre, lifted
        offsets, norms = lifted[:-2], lifted[-2]
        self._mean = offsets.mean(axis=1)
        self._variance = max(0.0, float(norms.mean() - self._mean @ self._mean))
        self._reach = max(float(norms.max()), 1e-300)
        self._norm_spread = float((norms / self._reach).std()) * self._reach
        # The largest variance in any one direction, or a bound where that would cost too much.
        self._widest = self._variance
        if 1 < len(offsets) <= 32 and len(rows) > 200:
            self._widest = float(np.linalg.eigvalsh(np.einsum("im,jm", offsets, offsets))[-1])
            self._widest /= len(rows)

    def upper_bound(self, queries: Floats) -> Floats:
        """Above the mean distance D from each of `queries` (q, d) to the members: √E[D²]."""
        to_mean = squared_norms(queries - self.centre - self._mean)
        bound: Floats = np.sqrt(to_mean + self._variance)
        return bound * (1 + 1e-7)

    def lower_bound(self, queries: Floats) -> Floats:
        """Below it: the distance to the mean, or else Hölder's E[D]² ≥ E[D²]³ / E[D⁴]."""
        shifted = queries - self.centre
        to_mean = squared_norms(shifted - self._mean)
        second = to_mean + self._variance
        # D² = |q|² − 2 q·x + |x|² varies by no more than its last two terms together.
        spread = 2 * math.sqrt(self._widest) * np.sqrt(squared_norms(shifted)) + self._norm_spread
        share = second / np.maximum(np.hypot(second, spread), 1e-300)
        bound: Floats = np.sqrt(np.maximum(to_mean, second * share**2))
        return bound * (1 - 1e-7)

    def sums_job(self, queries: Ints) -> Job[Floats]:
        """The sum (q,) of the distances from each of the rows `queries` to the members."""
        # Among the members themselves, each pair is measured once and counted for both.
        mirrored = queries is self.rows
        sums = np.zeros(len(queries))
        ones = np.ones(len(self.rows))
        for part in blocks(len(queries), 1, TILE[0]):
            points = self.points[queries[part]]
            factors = lift_centroids(points - self.centre, np.float64)
            # Below this, cancellation has eaten digits that the square root would bring forward.
            noise = 1e-10 * min(float(factors[:, -1].max()), self._reach)
            for start in range(part.start if mirrored else 0, len(ones), TILE[1]):
                others = slice(start, start + TILE[1])
                tile = product(factors, self.lifted[:, others])
                if tile.min() < noise:
                    self._mend(tile, noise, points, self.rows[others])
                np.sqrt(tile, out=tile)
                sums[part] += tile @ ones[others]
                if mirrored:
                    repeated = max(0, part.stop - start)
                    sums[start + repeated : others.stop] += ones[part] @ tile[:, repeated:]
                yield part.start / len(queries)
        return sums

    def _mend(self, tile: Floats, noise: float, points: Floats, rows: Ints) -> None:
        where = (tile < noise).ravel().nonzero()[0]
        if len(where) > tile.size // 8:
            tile[:] = squared_distances(self.points[rows], points)
        else:
            query, member = np.divmod(where, tile.shape[1])
            tile.ravel()[where] = squared_norms(points[query] - self.points[rows[member]])


def members_job(points: Floats, rows: Ints) -> Job[Members]:
    centre = middle(points[rows[:: 1 + len(rows) // 128]])
    lifted = np.empty((points.shape[1] + 2, len(rows)))
    for part in blocks(len(rows), points.shape[1]):
        lift_points(points[rows[part]], centre, 1.0, lifted[:, part])
        yield part.stop / len(rows)
    return Members(points, rows, centre, lifted)
