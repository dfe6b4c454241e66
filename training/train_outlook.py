"""Train the network of the `outlook` player: python training/train_outlook.py OUT.json [--from FILE]

It starts from random weights, or from a file such as rules/outlook.json. Each round plays with the network so
far and then refines it. The loss is mostly the error in the differences between guesses from one position, since
only those decide a pick. To use the result, copy it over rules/outlook.json.
"""

import argparse
import json
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from outlook_data import Tried, choices

INPUTS = [
    "log(1 + uncertainty)",
    "1 / (1 + 0.2 * uncertainty)",
    "log(1 + doubtful)",
    "log(1 + hidden_mines)",
    "log(1 + interior)",
    "log(1 + doubtful - interior)",
    "hidden_mines / max(doubtful, 1)",
    "density if interior > 0 else 0.5",
    "(hidden_mines - interior * density) / max(doubtful - interior, 1)",
    "log(1 + spare)",
    "min(free, 1)",
    "1 / (1 + free)",
    "log(1 + free)",
    "log(1 + reach)",
    "tightness / (1 + tightness)",
    "any_opening",
    "best_opening",
    "log(1 + spread)",
    "leverage / (1 + leverage)",
    "frontier_risk",
    "frontier_risk_2",
    "log(1 + dead)",
    "log(1 + 4 * cramped)",
    "log(1 + crowding)",
    "log(1 + corners)",
    "log(1 + edges)",
    "guess_risk",
    "guess_risk_2",
    "guess_risk_3",
    "guess_cost",
    "guess_cost_2",
    "0 if free > 0 else guess_risk",
    "0 if free > 0 else guess_cost",
    "log(1 + regions)",
    "walled_risk",
    "log(1 + inland_risk)",
    "log(1 + lit_risk)",
    "pairs",
    "pairs_squared",
    "likeliest_pair",
    "log(1 + fixed_pairs)",
    "log(1 + groups)",
]
HIDDEN = (64, 32)
POSITIONS_A_BATCH = 128
LEVEL_LOSS = 0.003
SAME_LAYOUT_LOSS = 0.2
FIRST_LEVEL_LOSS = 1.0  # A new network must first learn how often positions are won at all.
LEARNING_RATE = 0.0015
WEIGHT_DECAY = 0.05


class Batch:
    """The guesses of some positions as flat arrays, with a row for each number that a guess may show."""

    def __init__(self, positions: list[list[Tried]], level_loss: float) -> None:
        self.level_loss = level_loss
        guesses = [guess for position in positions for guess in position]
        counts = [len(guess.chances) for guess in guesses]
        self.inputs = np.concatenate([guess.inputs for guess in guesses])
        self.chance = np.array([chance for guess in guesses for chance in guess.chances])
        self.guess_of = np.repeat(np.arange(len(guesses)), counts)
        self.position_of = np.repeat(np.arange(len(positions)), list(map(len, positions)))
        self.sure, shown, result, self.target, others = np.array([guess[2:] for guess in guesses]).T
        self.factor = np.exp(centred(others, self.position_of))
        self.survived = shown >= 0
        self.shown_row = (np.cumsum(counts) - counts + shown.astype(int))[self.survived]
        self.result = result[self.survived]

    def errors(self, outlook: np.ndarray) -> np.ndarray:
        """By how much these outlooks miss each guess's target, less the mean miss in its own position."""
        worth = np.bincount(self.guess_of, self.chance * outlook, len(self.sure)) + self.sure
        return centred(worth * self.factor - self.target, self.position_of)

    def gradient(self, outlook: np.ndarray) -> np.ndarray:
        """The gradient of the loss with respect to each row's outlook."""
        gradient = (self.errors(outlook) * self.factor)[self.guess_of] * self.chance
        miss = outlook[self.shown_row] - self.result
        within = centred(miss, self.position_of[self.survived])
        gradient[self.shown_row] += self.level_loss * miss + SAME_LAYOUT_LOSS * within
        return gradient


def centred(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Each value less the mean of its group."""
    return values - np.bincount(group, values)[group] / np.bincount(group)[group]


class Model:
    """Layers as the kernel has them, biases first, but over standardised inputs."""

    def __init__(self, stored: dict, sample: np.ndarray, is_new: bool) -> None:
        self.stored = stored
        self.mean = sample.mean(0)
        self.spread = sample.std(0) + 1e-3
        self.layers = [np.array(layer, np.float32) for layer in stored["layers"]]
        if is_new:
            self.stored = stored | {"lowest": sample.min(0).tolist(), "highest": sample.max(0).tolist()}
        else:
            self.layers[0][0] += self.mean @ self.layers[0][1:]
            self.layers[0][1:] *= self.spread[:, None]

    def forward(self, inputs: np.ndarray) -> np.ndarray:
        """The outlook for each row of inputs. It keeps each layer's inputs for `backward`."""
        self.inputs = [(inputs.clip(self.stored["lowest"], self.stored["highest"]) - self.mean) / self.spread]
        for layer in self.layers[:-1]:
            self.inputs.append(np.maximum(self.inputs[-1] @ layer[1:] + layer[0], 0))
        self.outlook = 1 / (1 + np.exp(-(self.inputs[-1] @ self.layers[-1][1:] + self.layers[-1][0])[:, 0]))
        return self.outlook

    def backward(self, gradient: np.ndarray) -> list[np.ndarray]:
        """The gradient for each layer, from that for the outlooks of the last `forward`."""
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
            gradients = self.backward(batch.gradient(self.forward(batch.inputs)))
            for layer, gradient, mean, square in zip(self.layers, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                layer[1:] *= 1 - rate * WEIGHT_DECAY
                layer -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-12)

    def loss(self, batches: list[Batch]) -> float:
        """The mean squared error in the differences between guesses."""
        return float(np.mean([np.mean(batch.errors(self.forward(batch.inputs)) ** 2) for batch in batches]))

    def as_stored(self) -> dict:
        """The network as its JSON file holds it: over inputs that are not standardised, and to five figures."""
        first = self.layers[0].astype(float)
        first[1:] /= self.spread[:, None]
        first[0] -= self.mean @ first[1:]
        layers = [rounded(layer) for layer in (first, *self.layers[1:])]
        return self.stored | {"layers": layers}


def rounded(layer: np.ndarray) -> list[list[float]]:
    """A layer's weights to five figures, as lists."""
    return [[float(f"{value:.5g}") for value in row] for row in layer]


def untrained(seed: int) -> dict:
    """A new network. Its last layer is zero, so it gives every position an even chance."""
    rng = np.random.default_rng(seed)
    layers = [
        np.vstack([np.zeros(width), rng.normal(0, (2 / inputs) ** 0.5, (inputs, width))]).tolist()
        for inputs, width in pairwise((len(INPUTS), *HIDDEN))
    ]
    layers.append([[0.0]] * (HIDDEN[-1] + 1))
    ranges = {"lowest": [-1e6] * len(INPUTS), "highest": [1e6] * len(INPUTS)}
    return {"format": 1, "inputs": INPUTS, **ranges, "layers": layers}


def train_once(network: dict, games: int, epochs: int, seed: str, is_new: bool) -> dict:
    """Plays so many games with the network, trains it on them, and returns the result as it is stored."""
    positions = choices(games, seed, network, to_the_end=is_new)
    level_loss = FIRST_LEVEL_LOSS if is_new else LEVEL_LOSS
    batches = [Batch(some, level_loss) for some in iter(lambda: list(islice(positions, POSITIONS_A_BATCH)), [])]
    if len(batches) < 2:
        raise SystemExit(f"{games} games give too few positions to train on and to test; give more with --games")
    held_out = batches[: len(batches) // 10 + 1]
    training = batches[len(batches) // 10 + 1 :]
    model = Model(network, np.concatenate([batch.inputs for batch in held_out]), is_new)
    before = model.loss(held_out)
    model.fit(training, epochs)
    print(f"loss on held-out positions: {before:.7f} before, {model.loss(held_out):.7f} after", flush=True)
    return model.as_stored()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="rewritten after each round")
    parser.add_argument("--from", dest="start", type=Path, metavar="FILE", help="a network to go on from")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=400_000, help="in each round; fewer will fit noise")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    network = json.loads(args.start.read_bytes()) if args.start else untrained(args.seed)
    for number in range(args.rounds):
        is_new = number == 0 and not args.start
        network = train_once(network, args.games, args.epochs, f"{args.seed}/{number}", is_new)
        text = json.dumps(network, separators=(",", ":")).replace("],", "],\n")
        args.out.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
