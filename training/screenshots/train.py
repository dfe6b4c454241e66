"""Builds the screenshot reader's networks from nothing, out of pictures that it draws.

    python training/screenshots/train.py FOLDER

FOLDER holds the fonts, which are fetched from Debian, and the drawn examples. It needs PyTorch.
"""

import argparse
import random
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import fonts
import numpy as np
import skins
import torch
from counters import counter_examples
from torch import nn
from torch.nn import functional

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.networks import BOARD_SIDE, GLYPHS, LAYERS
from examples import FEATURE_SCALE, SCENE_SQUARES, board_examples, tile_examples


class Network(nn.Module):
    """The twin of `networks.run`, with batch normalisation, which `folded` takes out again."""

    def __init__(self, name: str, channels: int) -> None:
        super().__init__()
        self.name = name
        self.layers = LAYERS[name]
        self.convolutions = nn.ModuleList()
        self.norms = nn.ModuleList()
        for layer in self.layers:
            self.convolutions.append(nn.Conv2d(channels, *layer[:5]))
            self.norms.append(nn.BatchNorm2d(layer.channels))
            channels = layer.channels

    def forward(self, features: np.ndarray) -> torch.Tensor:
        values = torch.from_numpy(np.ascontiguousarray(features, np.float32)).permute(0, 3, 1, 2)
        for layer, convolution, norm in zip(self.layers[:-1], self.convolutions, self.norms, strict=False):
            summed = functional.relu(norm(convolution(values)), inplace=True)
            values = values + summed if layer.is_residual else summed
        return self.convolutions[-1](values).permute(0, 2, 3, 1)

    def take_up(self, weights: Mapping[str, np.ndarray]) -> None:
        """Start from folded weights, and so go on without normalisation."""
        self.norms = nn.ModuleList(nn.Identity() for _ in self.layers)
        for index, convolution in enumerate(self.convolutions):
            kernel, bias = (torch.tensor(weights[f"{self.name}.{index}.{part}"]).float() for part in ("kernel", "bias"))
            convolution.weight.data = kernel.reshape(*convolution.kernel_size, -1, len(bias)).permute(3, 2, 0, 1)
            convolution.bias.data = bias

    def folded(self) -> dict[str, np.ndarray]:
        """The weights as the reader stores them: in half precision, with batch normalisation folded into each layer."""
        self.eval()
        pairs = zip(self.convolutions[:-1], self.norms, strict=False)
        plain = [
            each if isinstance(norm, nn.Identity) else nn.utils.fuse_conv_bn_eval(each, norm) for each, norm in pairs
        ]
        plain.append(self.convolutions[-1])
        weights = {}
        for index, convolution in enumerate(plain):
            weights[f"{self.name}.{index}.kernel"] = convolution.weight.permute(2, 3, 1, 0).flatten(0, 2)
            weights[f"{self.name}.{index}.bias"] = convolution.bias
        return {name: values.detach().numpy().astype(np.float16) for name, values in weights.items()}


def _recoloured(pixels: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """One batch in three is shown in other colours, so that a drawn example serves more than once."""
    if chance.random() < 0.33:
        pixels = pixels[..., chance.permutation(3)]
        pixels = 255 - pixels if chance.random() < 0.3 else pixels
    return np.ascontiguousarray(pixels, np.float32)


def _glyph_loss(network: Network, pixels: np.ndarray, labels: np.ndarray, chance: np.random.Generator) -> torch.Tensor:
    """The loss on a batch of squares: mostly for the glyph, and a little for whether the square is covered."""
    outputs = network(networks.tile_features(_recoloured(pixels, chance)))[:, 0, 0]
    wanted = torch.from_numpy(labels)
    covered = functional.binary_cross_entropy_with_logits(outputs[:, -1], wanted[:, 1].float())
    return functional.cross_entropy(outputs[:, : len(GLYPHS)], wanted[:, 0], label_smoothing=0.003) + 0.2 * covered


def _board_loss(network: Network, scenes: np.ndarray, labels: np.ndarray, chance: np.random.Generator) -> torch.Tensor:
    """The loss on a batch of scenes, for where the board is and how its grid lies.

    Each scene is cut at a new phase. Half are cut nearly on the grid, as when the board's edges are sought.
    """
    squares = SCENE_SQUARES - 1
    side = BOARD_SIDE // 2
    features = []
    targets = []
    for scene, label in zip(scenes, labels, strict=True):
        is_aligned = chance.random() < 0.55
        shift = chance.choice([0, side], 2) if is_aligned else chance.integers(0, side + 1, 2)
        box = (label[:4].reshape(2, 2) - shift / side).T[..., None]
        features.append(scene[shift[1] :, shift[0] :][: squares * side, : squares * side])
        centres = np.arange(squares) + 0.5
        inside = np.outer(*((centres > box[:, 0]) & (centres < box[:, 1]))[::-1])
        shows = features[-1][..., -1].reshape(squares, side, squares, side).any(axis=(1, 3))
        turns = -2 * np.pi * box[:, 0, 0]
        weight = shows * (1 if is_aligned else 0.3) * (label[4] or not inside.any())
        planes = [inside, inside * label[4], *np.cos(turns), *np.sin(turns), weight, shows]
        targets.append(np.stack(np.broadcast_arrays(*planes), axis=-1))
    outputs = network(np.stack(features) * np.float32(1 / FEATURE_SCALE))
    wanted = torch.tensor(np.stack(targets), dtype=torch.float32)
    # The squares on each side of an edge are the ones that matter.
    inside = wanted[:, None, ..., 0]
    is_edge = (functional.max_pool2d(inside, 3, 1, 1) + functional.max_pool2d(-inside, 3, 1, 1))[:, 0]
    errors = functional.binary_cross_entropy_with_logits(outputs[..., :2], wanted[..., :2], reduction="none")
    phase = (outputs[..., 2:] - wanted[..., 2:6]).square().sum(-1) * wanted[..., 1]
    return (
        errors[..., 0] * wanted[..., 6] * (1 + 3 * is_edge) + (0.5 * errors[..., 1] + 0.6 * phase) * wanted[..., 7]
    ).mean()


def _counter_loss(
    network: Network, pixels: np.ndarray, labels: np.ndarray, chance: np.random.Generator
) -> torch.Tensor:
    """The CTC loss on a batch of lines of text."""
    outputs = network(networks.ink_features(_recoloured(pixels, chance), 2))[:, 0].log_softmax(-1).transpose(0, 1)
    wanted = torch.from_numpy(labels)
    lengths = torch.full((len(labels),), len(outputs))
    return functional.ctc_loss(outputs, wanted, lengths, (wanted > 0).sum(1), zero_infinity=True)


class Course(NamedTuple):
    """How one network is trained: what draws its examples, its loss, and the sizes of its input and its training."""

    draw: Callable[..., list[tuple[np.ndarray, ...]]]
    loss: Callable[..., torch.Tensor]
    channels: int
    drawings: int
    batch: int
    steps: int


COURSES = {
    "glyphs": Course(tile_examples, _glyph_loss, 4, 40_000, 64, 20_000),
    "board": Course(board_examples, _board_loss, 11, 12_000, 8, 7_000),
    "counter": Course(counter_examples, _counter_loss, 4, 80_000, 48, 7_000),
}


def _examples(name: str, args: argparse.Namespace) -> tuple[np.ndarray, np.ndarray]:
    """The pixels and labels for one network. They are drawn once, and then read from the folder."""
    count = round(COURSES[name].drawings * args.share)
    stored = args.folder / f"{'-'.join([name, str(count), *args.leave_out])}.npz"
    if not stored.exists():
        rng = random.Random(stored.name)
        shelf = fonts.Fonts(args.folder / "fonts", [each for each in fonts.FAMILIES if each not in args.leave_out])
        families = [each for each in skins.FAMILIES if each not in args.leave_out]
        drawn = [example for _ in range(count) for example in COURSES[name].draw(rng, shelf, families)]
        np.savez(stored, *map(np.stack, zip(*drawn, strict=True)))
    with np.load(stored) as arrays:
        return arrays["arr_0"], arrays["arr_1"]


def _trained(name: str, args: argparse.Namespace) -> Network:
    """Trains the network of this name, and prints its loss as it goes."""
    course = COURSES[name]
    chance = np.random.default_rng(1)
    pixels, labels = _examples(name, args)
    torch.manual_seed(1)
    network = Network(name, course.channels)
    steps = round(course.steps * args.share)
    if args.start_from:
        network.take_up(np.load(args.start_from))
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1.2e-3 if args.start_from else 6e-3, total_steps=steps, pct_start=0.12
    )
    losses = []
    for step in range(1, steps + 1):
        batch = chance.integers(len(pixels), size=course.batch)
        loss = course.loss(network, pixels[batch], labels[batch], chance)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == steps:
            print(
                f"{name}: step {step} of {steps}, loss {np.mean(losses[-500:]):.4f}, {time.process_time():.0f} s",
                flush=True,
            )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", type=Path, default=networks.WEIGHTS)
    parser.add_argument("--only", nargs="+", choices=COURSES, default=[*COURSES], help="keep the others as they are")
    parser.add_argument("--leave-out", nargs="+", choices=[*fonts.FAMILIES, *skins.FAMILIES], default=[])
    parser.add_argument("--start-from", type=Path, metavar="WEIGHTS", help="go on from these, not from nothing")
    parser.add_argument("--share", type=float, default=1, help="how much of the usual drawing and training to do")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    fonts.fetch(args.folder / "fonts")
    for name in args.only:
        learned = _trained(name, args).folded()
        np.savez_compressed(args.output, **{**(np.load(args.output) if args.output.exists() else {}), **learned})


if __name__ == "__main__":
    main()
