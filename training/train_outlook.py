"""One round of training for rules/outlook.json: python training/train_outlook.py OUT.json

It plays with the network that is installed and refines that. The loss is mostly the error in the differences
between guesses from one position, since only those decide a pick. Copy OUT.json over the installed file, and
repeat.
"""

import argparse
import json
from importlib.resources import files
from itertools import islice
from pathlib import Path

import numpy as np
from outlook_data import Tried, choices

from cogsweeper.kernels.search.traits import TRAIT_COUNT

POSITIONS_A_BATCH = 128
LEVEL_LOSS, SAME_LAYOUT_LOSS = 0.003, 0.2
LEARNING_RATE, WEIGHT_DECAY = 0.0015, 0.05


class Batch:
    def __init__(self, positions: list[list[Tried]]) -> None:
        guesses = [guess for position in positions for guess in position]
        counts = [len(guess.chances) for guess in guesses]
        self.traits = np.concatenate([guess.traits.reshape(-1, TRAIT_COUNT) for guess in guesses])
        self.chance = np.array([chance for guess in guesses for chance in guess.chances])
        self.guess_of = np.repeat(np.arange(len(guesses)), counts)
        self.position_of = np.repeat(np.arange(len(positions)), list(map(len, positions)))
        self.sure, shown, result, self.target, others = np.array([guess[2:] for guess in guesses]).T
        self.factor = np.exp(centred(others, self.position_of))
        self.survived = shown >= 0
        self.shown_row = (np.cumsum(counts) - counts + shown.astype(int))[self.survived]
        self.result = result[self.survived]

    def errors(self, outlook: np.ndarray) -> np.ndarray:
        worth = np.bincount(self.guess_of, self.chance * outlook, len(self.sure)) + self.sure
        return centred(worth * self.factor - self.target, self.position_of)

    def gradient(self, outlook: np.ndarray) -> np.ndarray:
        gradient = (self.errors(outlook) * self.factor)[self.guess_of] * self.chance
        miss = outlook[self.shown_row] - self.result
        within = centred(miss, self.position_of[self.survived])
        gradient[self.shown_row] += LEVEL_LOSS * miss + SAME_LAYOUT_LOSS * within
        return gradient


def centred(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    return values - np.bincount(group, values)[group] / np.bincount(group)[group]


class Model:
    """Layers as the kernel has them, biases first, but over standardised inputs."""

    def __init__(self, stored: dict, sample: np.ndarray) -> None:
        self.stored = stored
        self.mean, self.spread = sample.mean(0), sample.std(0) + 1e-3
        self.layers = [np.array(layer, np.float32) for layer in stored["layers"]]
        self.layers[0][0] += self.mean @ self.layers[0][1:]
        self.layers[0][1:] *= self.spread[:, None]

    def forward(self, traits: np.ndarray) -> np.ndarray:
        self.inputs = [(traits.clip(self.stored["lowest"], self.stored["highest"]) - self.mean) / self.spread]
        for layer in self.layers[:-1]:
            self.inputs.append(np.maximum(self.inputs[-1] @ layer[1:] + layer[0], 0))
        self.outlook = 1 / (1 + np.exp(-(self.inputs[-1] @ self.layers[-1][1:] + self.layers[-1][0])[:, 0]))
        return self.outlook

    def backward(self, gradient: np.ndarray) -> list[np.ndarray]:
        delta = (gradient * self.outlook * (1 - self.outlook))[:, None]
        gradients = []
        for layer, inputs in zip(self.layers[::-1], self.inputs[::-1], strict=True):
            gradients.insert(0, np.vstack([delta.sum(0), inputs.T @ delta]))
            delta = delta @ layer[1:].T * (inputs > 0)
        return gradients

    def fit(self, batches: list[Batch], epochs: int) -> None:
        """Adam, with a rate that warms up and then falls to nothing."""
        means, squares = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        order = np.random.default_rng(0).integers(len(batches), size=epochs * len(batches))
        for step, batch in enumerate((batches[index] for index in order), 1):
            rate = LEARNING_RATE * min(1, step / 100) * (1 - step / len(order))
            gradients = self.backward(batch.gradient(self.forward(batch.traits)))
            for layer, gradient, mean, square in zip(self.layers, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                layer[1:] *= 1 - rate * WEIGHT_DECAY
                layer -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-12)

    def loss(self, batches: list[Batch]) -> float:
        return float(np.mean([np.mean(batch.errors(self.forward(batch.traits)) ** 2) for batch in batches]))

    def text(self) -> str:
        first = self.layers[0].astype(float)
        first[1:] /= self.spread[:, None]
        first[0] -= self.mean @ first[1:]
        layers = [[[float(f"{value:.5g}") for value in row] for row in layer] for layer in (first, *self.layers[1:])]
        return json.dumps(self.stored | {"layers": layers}, separators=(",", ":")).replace("],", "],\n") + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=400_000, help="fewer will fit noise")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    positions = choices(args.games, args.seed)
    batches = [Batch(some) for some in iter(lambda: list(islice(positions, POSITIONS_A_BATCH)), [])]
    held_out, training = batches[: len(batches) // 10 + 1], batches[len(batches) // 10 + 1 :]
    stored = json.loads((files("cogsweeper.rules") / "outlook.json").read_bytes())
    model = Model(stored, np.concatenate([batch.traits for batch in held_out]))
    before = model.loss(held_out)
    model.fit(training, args.epochs)
    print(f"loss on held-out positions: {before:.7f} before, {model.loss(held_out):.7f} after")
    args.out.write_text(model.text(), encoding="utf-8")


if __name__ == "__main__":
    main()
