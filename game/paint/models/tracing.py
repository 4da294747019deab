"""Which face of which solid each pixel sees.

Solids come here in the eye's frame, in pixels: x to the right, y down, and depth away from the eye. Along one row of
one solid everything is a polynomial in x, so all the rows of all the solids are worked out at once. That is quick
enough in numpy, which spares the window a compiler.
"""

from collections.abc import Generator, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.paint.models.skeleton import Floats
from game.paint.models.solids import BALL, BLOCK, DOME, Solids

FACES = 8
"""A face's number is its solid's times this, plus: 0 for the bottom, 1 for the top, and from 2 for the sides."""
NOTHING = np.iinfo(np.int64).max

_FACE_BITS = 16
_DEPTH_STEPS = 64
_FAR = 1e7
_BATCH = 24_000  # pixels between pauses

Singles = NDArray[np.float32]
Indices = NDArray[np.intp]


class Traced(NamedTuple):
    """A picture's pixels, row by row."""

    size: tuple[int, int]
    corner: tuple[int, int]
    """Its top left, from the model's origin."""
    covered: Indices
    faces: Indices
    depths: Singles
    """Like `faces`, for each covered pixel."""
    inside: Singles
    """x, y and depth of points spread through the solids, seen or not, for casting a shadow."""


class _Spans(NamedTuple):
    """Runs of pixels, each in one row, that may see one solid."""

    solid: Indices
    x: Indices
    y: Indices
    length: Indices


def inverses(solids: Solids) -> Floats:
    """The matrices that take a point of the eye's frame to each solid's own."""
    turned = np.linalg.inv(solids.matrices[:, :, :3])
    return np.concatenate((turned, -turned @ solids.matrices[:, :, 3:]), axis=2)


def planes(solids: Solids) -> Floats:
    """For each solid as a block, six faces (a, b, c, d). Inside it, ax + by + cz + d is below 0 for all of them."""
    faces = np.tile(_BOX, (len(solids.shapes), 1, 1))
    faces[:, 2:4, 2], faces[:, 4:, 2] = -solids.tapers[:, :1], -solids.tapers[:, 1:]
    faces[solids.shapes == BALL, 0, 3] = -2
    faces[solids.shapes <= DOME, 1, 3] = -2
    return faces


def quadrics(solids: Solids) -> tuple[Floats, Floats]:
    """For each solid as a round one, a and b such that its surface is x² + y² + az² + 2bz = 1."""
    ball, taper = solids.shapes <= DOME, solids.tapers[:, 0]
    return np.where(ball, 1.0, -(taper**2)), -taper


_BOX = np.array([[0, 0, -1, 0], [0, 0, 1, -1], [1, 0, 0, -1], [-1, 0, 0, -1], [0, 1, 0, -1], [0, -1, 0, -1]], float)


def trace(solids: Solids, inverse: Floats, margin: int, stride: int) -> Generator[None, None, Traced]:
    """Trace the solids, pausing between batches. Every `stride`th hit is kept for the shadow."""
    spans, (left, top, right, bottom) = _spans(solids)
    left, top, width, height = left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin
    nearest = np.full(width * height, NOTHING)
    faces, (squared, linear) = planes(solids), quadrics(solids)
    inside = [np.zeros((3, 0), np.float32)]
    for batch, blocks in _batches(spans, solids.shapes[spans.solid] == BLOCK):
        own, solid = inverse[batch.solid], batch.solid
        start = own[:, :, 0] * (batch.x[:, None] + 0.5) + own[:, :, 1] * (batch.y[:, None] + 0.5) + own[:, :, 3]
        rays = np.stack((start, own[:, :, 0], own[:, :, 2]), axis=2)
        span = np.repeat(np.arange(len(solid)), batch.length)
        along = np.arange(len(span)) - (np.cumsum(batch.length) - batch.length)[span]
        if blocks:
            enter, leave, face = _through_blocks(rays, faces[solid], batch.length, along.astype(np.float32))
        else:
            shape = squared[solid], linear[solid], faces[solid, :2]
            enter, leave, face = _through_round(rays, *shape, batch.length, along.astype(np.float32))
        hit = np.flatnonzero(enter < leave)
        span, along, enter = span[hit], along[hit], enter[hit]
        keys = ((enter * _DEPTH_STEPS).astype(np.int64) << _FACE_BITS) + (solid * FACES)[span] + face[hit]
        np.minimum.at(nearest, ((batch.y - top) * width + batch.x - left)[span] + along, keys)
        x, y = batch.x[span[::stride]] + along[::stride], batch.y[span[::stride]]
        inside += [np.array((x, y, depth), np.float32) for depth in (enter[::stride], leave[hit[::stride]])]
        yield
    covered = np.flatnonzero(nearest != NOTHING)
    keys = nearest[covered]
    depths = ((keys >> _FACE_BITS) / _DEPTH_STEPS).astype(np.float32)
    return Traced((width, height), (left, top), covered, keys % 2**_FACE_BITS, depths, np.hstack(inside))


def _spans(solids: Solids) -> tuple[_Spans, tuple[int, int, int, int]]:
    """Each solid's box on the screen, less the corners that a slanting one leaves empty; and the box of them all."""
    across, down = solids.matrices[:, 0], solids.matrices[:, 1]
    slant = np.where(np.abs(down[:, 2]) > 0.05 * np.abs(across[:, 2]) + 1e-6, across[:, 2] / (down[:, 2] + 1e-12), 0)
    low, high = _extents(solids, np.stack((across, down, across - slant[:, None] * down)))
    first, last = np.ceil(low[:2] - 0.5).astype(np.intp), np.floor(high[:2] + 0.5).astype(np.intp)
    rows = last[1] - first[1]
    solid = np.repeat(np.arange(len(rows)), rows)
    y = np.arange(len(solid)) + (first[1] - np.cumsum(rows) + rows)[solid]
    shift = slant[solid] * (y + 0.5)
    x = np.maximum(first[0, solid], np.ceil(low[2, solid] + shift - 0.5).astype(np.intp))
    end = np.minimum(last[0, solid], np.floor(high[2, solid] + shift + 0.5).astype(np.intp))
    (left, top), (right, bottom) = first.min(axis=1, initial=0).tolist(), last.max(axis=1, initial=1).tolist()
    return _Spans(solid, x, y, np.maximum(end - x, 0)), (left, top, right, bottom)


def _extents(solids: Solids, rows: Floats) -> tuple[Floats, Floats]:
    """The least and the most that each of these rows of a matrix gives for any point of its solid."""
    x, y, z, middle = np.abs(rows[..., 0]), np.abs(rows[..., 1]), rows[..., 2], rows[..., 3]
    (wider, deeper), block, ball = 1 + solids.tapers.T, solids.shapes == BLOCK, solids.shapes <= DOME
    disc = np.hypot(x, y)
    foot = np.where(block, x + y, np.where(ball, np.hypot(disc, z), disc))
    head = np.where(block, x * wider + y * deeper, foot * wider)
    z = np.where(ball, 0, z)
    return middle + np.minimum(-foot, z - head), middle + np.maximum(foot, z + head)


def _batches(spans: _Spans, blocks: NDArray[np.bool_]) -> Iterator[tuple[_Spans, bool]]:
    for kind in (False, True):
        chosen = np.flatnonzero(blocks == kind)
        if len(chosen):
            ends = np.cumsum(spans.length[chosen])
            cuts = [0, *np.searchsorted(ends, np.arange(_BATCH, ends[-1], _BATCH)).tolist(), len(chosen)]
            for start, end in pairwise(cuts):
                yield _Spans(*(column[chosen[start:end]] for column in spans)), kind


def _crossings(rays: Floats, faces: Floats) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """The depth at which a span's first ray meets each plane, its change by the pixel, and whether the ray goes in."""
    start, step, rate = (faces[:, :, :3] @ rays).T
    rate = np.where(np.abs(rate) < 1e-7, 1e-7, rate)
    return -(start + faces[:, :, 3].T) / rate, -step / rate, rate < 0


def _through_blocks(rays: Floats, faces: Floats, lengths: Indices, along: Singles) -> tuple[Singles, Singles, Indices]:
    first, step, inward = _crossings(rays, faces)
    count = len(along)
    enter, leave, face = np.full(count, -_FAR, np.float32), np.full(count, _FAR, np.float32), np.zeros(count, np.intp)
    for number in range(6):
        going_in = np.repeat(inward[number], lengths)
        at, by = np.repeat(np.array((first[number], step[number]), np.float32), lengths, axis=1)
        depth = at + by * along
        later = going_in & (depth > enter)
        np.copyto(enter, depth, where=later)
        np.copyto(face, number, where=later)
        np.minimum(leave, depth, out=leave, where=~going_in)
    return enter, leave, face


def _through_round(
    rays: Floats, squared: Floats, linear: Floats, ends: Floats, lengths: Indices, along: Singles
) -> tuple[Singles, Singles, Indices]:
    weighted = rays.copy()
    weighted[:, 2] *= squared[:, None]
    dots, (z0, z1, z2) = rays.transpose(0, 2, 1) @ weighted, linear * rays[:, 2].T
    a = np.where(np.abs(dots[:, 2, 2]) < 1e-9, 1e-9, dots[:, 2, 2])
    b0, b1 = (dots[:, 0, 2] + z2) / a, dots[:, 1, 2] / a
    c0, c1, c2 = (dots[:, 0, 0] + 2 * z0 - 1) / a, 2 * (dots[:, 0, 1] + z1) / a, dots[:, 1, 1] / a
    # Seen from within its own angle, a cone is entered at one root and never left, or left and never entered.
    before, after = np.where(a > 0, -1, np.where(z2 < 0, 1, -_FAR)), np.where(a > 0, 1, np.where(z2 < 0, _FAR, -1))
    first, step, inward = _crossings(rays, ends)
    columns = (b0, b1, b0 * b0 - c0, 2 * b0 * b1 - c1, b1 * b1 - c2, before, after)
    slab = (*np.where(inward[0], first, first[::-1]), step[0], inward[1])
    b0, b1, d0, d1, d2, before, after, near, far, by, top = np.repeat(np.array(columns + slab, np.float32), lengths, 1)
    root, middle, shift = np.sqrt(np.maximum(d0 + along * (d1 + along * d2), 0)), -b0 - b1 * along, by * along
    side, near = middle + before * root, near + shift
    face = np.where(side > near, 2, top).astype(np.intp)
    return np.maximum(side, near), np.minimum(middle + after * root, far + shift), face
