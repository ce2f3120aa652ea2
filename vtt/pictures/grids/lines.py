"""Evenly spaced upright lines in a grey picture. For level ones, it is transposed.

All places are in pixels, where a pixel's centre is at its index.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.floating]

REACH = 2  # from a line's middle to the ground beside it
RUN = 4  # rows that are averaged, which lifts a faint line out of noise and joins dots
FEWEST = 5  # lines
_CANDIDATES = 10
_FAINTEST = 1.5  # of 255: any contrast from this up can count in full
_SLACK = 0.004  # by which a pitch may differ from the one suggested


class Comb(NamedTuple):
    pitch: float
    first: float
    sign: int  # 1 for dark lines, -1 for light
    certainty: float  # their mean strength, in standard errors

    def places(self, length: float) -> Floats:
        return np.arange(self.first, length - 1, self.pitch)

    def enlarged(self, times: int) -> "Comb":
        return self._replace(pitch=self.pitch * times, first=(self.first + 0.5) * times - 0.5)


def ridge(before: Floats, on: Floats, after: Floats) -> Floats:
    """How much darker than both sides, or lighter. An edge, as of a JPEG's block, gives 0."""
    a, b = before - on, after - on
    strength: Floats = np.maximum(np.minimum(a, b), 0) + np.minimum(np.maximum(a, b), 0)
    return strength


class Lines:
    def __init__(self, grey: Floats) -> None:
        rows, self.length = len(grey) // RUN, grey.shape[1]
        runs = (
            sum(grey[each : rows * RUN : RUN] for each in range(1, RUN)) + grey[: rows * RUN : RUN]
        )
        wide = np.pad(runs / RUN, ((0, 0), (REACH, REACH)), "edge")
        ridges = ridge(wide[:, : -2 * REACH], wide[:, REACH:-REACH], wide[:, 2 * REACH :])
        # Capped, so that what counts is how far a line runs, and bold art does not drown a grid.
        self.cap = max(_FAINTEST, float(np.quantile(np.abs(ridges[::3, ::3]), 0.8)))
        self.ridges = np.clip(ridges / self.cap, -1, 1)
        mean = self.ridges.mean(axis=0)
        around = sliding_window_view(np.pad(mean, 20, "reflect"), 41)
        self.profile: Floats = mean - np.median(around, axis=1)
        self.noise = max(0.004, 1.48 * float(np.median(np.abs(self.profile))))

    def at(self, places: Floats) -> Floats:
        return np.interp(places, np.arange(self.length), self.profile)

    def likely_pitches(self, least: float) -> list[float]:
        """Those at whose multiples the profile is most like itself."""
        most = self.length / FEWEST
        if most <= least:
            return []
        spectrum = np.fft.rfft(np.tanh(self.profile / (6 * self.noise)), 2 * self.length)
        likeness = np.fft.irfft(np.abs(spectrum) ** 2)[: self.length]
        pitches = np.exp(np.arange(np.log(least), np.log(most), 0.5 / self.length))
        scores, lags = np.zeros(len(pitches)), np.arange(self.length)
        for times in range(1, int(self.length / least)):
            within = np.searchsorted(pitches, self.length / times)
            scores[:within] += np.interp(pitches[:within] * times, lags, likeness)
        scores *= np.sqrt(pitches)
        found = []
        for _ in range(_CANDIDATES):
            found.append(float(pitches[scores.argmax()]))
            scores[np.abs(pitches / found[-1] - 1) < 3 * _SLACK] = -np.inf
        return found

    def combs_near(self, pitch: float) -> list[Comb]:
        """The best of dark lines, and of light ones."""
        count = int(self.length / pitch)
        if count < FEWEST:
            return [Comb(pitch, 0, sign, 0) for sign in (1, -1)]
        steps = min(20, int(self.length * _SLACK) + 2)
        pitches = pitch + np.arange(-steps, steps + 1) / count
        starts = np.rint(np.outer(pitches, np.arange(count))).astype(np.intp)
        padded = np.pad(self.profile, (0, steps + 2))
        means = sliding_window_view(padded, int(pitch) + 1)[starts].mean(axis=1)
        combs = []
        for sign in (1, -1):
            row, first = np.unravel_index((sign * means).argmax(), means.shape)
            combs.append(self._fitted(Comb(float(pitches[row]), float(first), sign, 0)))
        return combs

    def _fitted(self, comb: Comb) -> Comb:
        """To a fraction of a pixel, by least squares through the middles of its lines."""
        beside = np.arange(-REACH, REACH + 0.1, 0.5)
        for _ in range(3):
            places = comb.places(self.length)
            weights = np.maximum(comb.sign * self.at(places[:, None] + beside), 0) ** 2 + 1e-9
            middles = places + weights @ beside / weights.sum(axis=1)
            trust = weights.sum(axis=1) ** 0.25
            pitch, first = np.polyfit(np.arange(len(places)), middles, 1, w=trust)
            comb = comb._replace(pitch=float(pitch), first=float(first % pitch))
        strengths = self.strengths(comb)
        error = np.sqrt((strengths.var() + self.noise**2) / len(strengths))
        return comb._replace(certainty=float(strengths.mean() / error))

    def strengths(self, comb: Comb) -> Floats:
        """Of each line. The picture's own rim is left out."""
        places = comb.places(self.length)
        return comb.sign * self.at(places[(places > REACH) & (places < self.length - 1 - REACH)])

    def has_rival(self, comb: Comb, blur: int) -> bool:
        """Lines about as strong recur between its own, which are known to within `blur`."""
        shifts = np.arange(-comb.pitch / 2, comb.pitch / 2, 0.5)
        folded = self.at(comb.places(self.length)[:, None] + shifts).mean(axis=0)
        own = (comb.sign * folded[np.abs(shifts) <= blur]).max()
        rival = np.abs(folded[np.abs(shifts) > (REACH + 0.5) * blur]).max(initial=0)
        # Lines too thick to show at a finer scale cannot be judged there.
        return bool((blur == 1 or own > 2 * self.noise) and rival > 0.7 * own)

    def is_staggered(self, comb: Comb) -> bool:
        """Each line shows where the next but one does, and not the next, as bricks' joints do."""
        along = self.along(comb)
        along = along - along.mean(axis=0)
        next_one, next_but_one = ((along[:, by:] * along[:, :-by]).mean() for by in (1, 2))
        return bool(next_but_one - next_one > 0.3 * along.var())

    def along(self, comb: Comb) -> Floats:
        """Each line's strength over that of the ground beside it, by run of rows and by line."""
        columns = np.rint(comb.places(self.length)).astype(np.intp)
        beside = [np.clip(columns + by, 0, self.length - 1) for by in (-5, -4, 4, 5)]
        ground = np.median([self.ridges[:, each] for each in beside], axis=0)
        strengths: Floats = comb.sign * (self.ridges[:, columns] - ground)
        return strengths
