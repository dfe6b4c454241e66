"""The reader's fast parts against plain twins."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage, signal

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import boxes_of, patches_of
from cogsweeper.formats.pictures.board_map import best_block
from cogsweeper.formats.pictures.pixels import resampled


@pytest.mark.parametrize("seed", range(20))
def test_patches_are_those_that_scipy_finds(seed):
    rng = np.random.default_rng(seed)
    mask = rng.random(rng.integers(1, 30, 2)) < seed / 25
    wanted = ndimage.label(mask, np.ones((3, 3)))[0]
    assert (patches_of(mask) == wanted).all()
    assert boxes_of(mask).tolist() == [[x.start, y.start, x.stop, y.stop] for y, x in ndimage.find_objects(wanted)]


@pytest.mark.parametrize("seed", range(10))
def test_the_best_block_is_the_best_of_all_rectangles(seed):
    scores = np.random.default_rng(seed).normal(size=(5, 6))
    sums = [scores[a:b, c:d].sum() for a, b, c, d in np.ndindex(5, 6, 6, 7) if a < b and c < d]
    left, top, right, bottom = best_block(scores)
    assert scores[top:bottom, left:right].sum() == pytest.approx(max(sums))


@pytest.mark.parametrize(("size", "method"), [(10, Image.Resampling.BOX), (77, Image.Resampling.BILINEAR)])
def test_resampling_agrees_with_pillow(size, method):
    pixels, box = np.random.default_rng(1).integers(0, 255, (50, 60, 3), np.uint8), (7, 5, 37, 45)
    wanted = np.asarray(Image.fromarray(pixels).resize((size, size), method, box))
    assert np.abs(resampled(pixels, box, size, size) - wanted).max() < 1.5


def test_a_network_gives_what_plain_correlation_does():
    inputs = np.random.default_rng(1).normal(size=(20, 24, 4)).astype(np.float32)
    values, weights = inputs, np.load(networks.WEIGHTS)
    for index, layer in enumerate(networks.LAYERS["counter"]):
        dense = weights[f"counter.{index}.kernel"].reshape(*layer.kernel, -1, layer.channels)
        kernel = np.zeros((*((size - 1) * layer.dilation + 1 for size in layer.kernel), *dense.shape[2:]))
        kernel[:: layer.dilation, :: layer.dilation] = dense
        padded = np.pad(values, [(pad, pad) for pad in (*layer.padding, 0)])
        planes = [signal.correlate(padded, kernel[..., channel], "valid") for channel in range(layer.channels)]
        summed = (
            np.concatenate(planes, axis=2)[:: layer.stride[0], :: layer.stride[1]] + weights[f"counter.{index}.bias"]
        )
        values = summed.clip(0) + (values if layer.is_residual else 0)
    assert networks.run("counter", inputs[None])[0] == pytest.approx(summed, abs=0.01)
