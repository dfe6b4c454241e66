"""Reading a square that is partly hidden, from the part of it that still shows."""

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.labels import COVERED, LABELS, is_number
from cogsweeper.formats.pictures.neighbours import count_around
from cogsweeper.formats.pictures.networks import Floats

_MATCH = 14
"""In levels of colour, the difference at which a pixel is about as likely to be hidden as to match."""
_MOST_MODELS = 12
"""How many squares of each label are compared, which is enough to meet both colours of a chequered board."""
_LEAST_SHOWING = 0.3
"""The share of a square that must match for it to be read."""
_LEAST_LEAD = 1.5
"""In pixels of a thumbnail, by how much the best label must match better than the one that it replaces."""


def reread(thumbnails: Floats, labels: Indices, is_outlier: Mask, is_clear: Mask) -> Indices:
    """The labels, with each outlier given that of the sound square with which it has the most pixels in common.

    An outlier keeps its label when another matches hardly better. So does one that the network sees clearly, if it is
    a number or has no sound square of its label to match. One that matches nothing, amid covered ground, is covered.
    """
    has_model = np.isin(labels, labels[~is_outlier])
    is_settled = is_clear & (is_number(labels) | ~has_model)
    is_in_question = is_outlier & ~is_settled
    matches = _matches_by_label(thumbnails[is_in_question], thumbnails[~is_outlier], labels[~is_outlier])

    guesses = labels[is_in_question]
    best = matches.max(axis=1)
    pixel_count = thumbnails.shape[-3] * thumbnails.shape[-2]
    is_showing = best > _LEAST_SHOWING * pixel_count
    is_bettered = best > matches[np.arange(len(guesses)), guesses] + _LEAST_LEAD
    guesses = np.where(is_showing & is_bettered, matches.argmax(axis=1), guesses)
    is_amid_covered = count_around((labels < COVERED) & ~is_outlier) == 0
    guesses[~is_showing & is_amid_covered[is_in_question]] = COVERED

    relabelled = labels.copy()
    relabelled[is_in_question] = guesses
    return relabelled


def _matches_by_label(thumbnails: Floats, models: Floats, model_labels: Indices) -> Floats:
    """By thumbnail and label, the most pixels that it has in common with a model of that label."""
    matches = np.zeros((len(thumbnails), len(LABELS)), np.float32)
    for label in np.unique(model_labels):
        of_label = models[model_labels == label]
        chosen = np.unique(np.linspace(0, len(of_label) - 1, _MOST_MODELS).astype(int))
        matches[:, label] = np.max([_matching_pixels(thumbnails, model) for model in of_label[chosen]], axis=0)
    return matches


def _matching_pixels(thumbnails: Floats, model: Floats) -> Floats:
    squared_differences = np.square(thumbnails - model).sum(axis=-1)
    counts: Floats = np.exp(-squared_differences / (2 * _MATCH**2)).sum(axis=(-2, -1))
    return counts
