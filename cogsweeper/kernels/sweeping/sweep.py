"""All the facts' machines run side by side, one group of squares at a time, with equal states merged."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs
from cogsweeper.kernels.sweeping.layer import Layer
from cogsweeper.kernels.sweeping.numbering import Numbering

if TYPE_CHECKING:
    from array import array

NOWHERE = -1
WORD_BITS = 62  # Of each word, so that none is ever negative.


class Slot:
    """Where one machine's state number lies in the words of a joint state. A slot of no bits always reads as 0."""

    def __init__(self, word: int, shift: int, bits: int) -> None:
        self.word = word
        self.shift = shift
        self.mask = 1
        self.mask = (self.mask << bits) - 1


class Sweep:
    """For each group: call `states_in` and `move` for each machine that reads it, and then `advance`."""

    def __init__(self) -> None:
        """A sweep that has read nothing. Its one state has every machine in state 0."""
        self.joint = Numbering(1, 1)
        self.joint.number()
        self.layer = Layer(1)
        self.taken = [0]  # For each word, the bits that belong to some slot.
        self.moves: list[Move] = []

    def states_in(self, slot: Slot, states: int) -> array[int]:
        """For each of a machine's states, 1 if some joint state has it, and else 0."""
        is_used = ints(states)
        flags = is_used
        for state in range(self.joint.count):
            flags[(self.joint.words[state * self.joint.width + slot.word] >> slot.shift) & slot.mask] = 1
        return is_used

    def move(self, slot: Slot, targets: array[int], needs: array[int], states: int) -> Slot:
        """Note how a machine reads the next group, and return the slot for the `states` that it then has.

        From state `s` with `m` mines it goes to `targets[s * options + m]`, which is NOWHERE if its fact must fail. The
        later groups must then hold at least the mines that `needs` has at the same index.
        """
        self.taken[slot.word] &= ~(slot.mask << slot.shift)
        new_slot = self._free_slot(max(states - 1, 0))
        self.moves.append(Move(slot, new_slot, targets, needs))
        return new_slot

    def _free_slot(self, largest: int) -> Slot:
        """Take the first bits that are free and can hold a number this large."""
        bits = largest.bit_length()
        word = 0
        while True:
            if word == len(self.taken):
                self.taken.append(0)
            taken = self.taken[word]
            mask = (1 << bits) - 1
            for shift in range(WORD_BITS - bits + 1):
                if not taken & (mask << shift):
                    self.taken[word] = taken | (mask << shift)
                    return Slot(word, shift, bits)
            word += 1

    def advance(self, options: int, step: int, at_least: int, at_most: int) -> Layer:
        """Read a group that holds fewer than `options` mines, each of which adds `step` to the total.

        Layouts that have then used under `at_least` or over `at_most` of the total are dropped. Returns the new layer.
        """
        before = self.layer
        before.options = options
        before.step = step
        before.leads_to = ints(before.states * options)
        joint = Numbering(len(self.taken), before.states * options)
        fewest = ints(before.states * options)
        most = ints(before.states * options)
        kept = self._kept_bits()
        for state in range(before.states):
            for mines in range(options):
                before.leads_to[state * options + mines] = NOWHERE
                for i in range(self.joint.width):
                    joint.row[i] = self.joint.words[state * self.joint.width + i] & kept[i]
                for i in range(self.joint.width, joint.width):
                    joint.row[i] = 0
                needed = self._apply_moves(state, mines, options, joint)
                low = max(before.fewest[state] + mines * step, at_least)
                high = min(before.most[state] + mines * step, at_most - needed * step)
                if needed == NOWHERE or low > high:
                    continue
                known_states = joint.count
                target = joint.number()
                before.leads_to[state * options + mines] = target
                fewest[target] = low if target == known_states else min(fewest[target], low)
                most[target] = max(most[target], high)
        self.joint = joint
        self.moves = []
        self.layer = Layer(joint.count)
        for state in range(joint.count):
            self.layer.fewest[state] = fewest[state]
            self.layer.most[state] = most[state]
        return self.layer

    def _kept_bits(self) -> array[int]:
        """For each word of a state, the bits of the machines that do not read this group."""
        kept = longs(self.joint.width)
        for word in range(self.joint.width):
            kept[word] = -1
        for move in self.moves:
            kept[move.source.word] &= ~(move.source.mask << move.source.shift)
        return kept

    def _apply_moves(self, state: int, mines: int, options: int, joint: Numbering) -> int:
        """Write each machine's next state to `joint.row`. Returns the mines that are then still needed, or NOWHERE."""
        needed = 0
        for move in self.moves:
            word = self.joint.words[state * self.joint.width + move.source.word]
            index = ((word >> move.source.shift) & move.source.mask) * options + mines
            target = move.targets[index]
            if target == NOWHERE:
                return NOWHERE
            joint.row[move.target.word] |= target << move.target.shift
            needed = max(needed, move.needs[index])
        return needed


class Move:
    """How one machine reads one group, as `Sweep.move` describes it."""

    def __init__(self, source: Slot, target: Slot, targets: array[int], needs: array[int]) -> None:
        self.source = source
        self.target = target
        self.targets = targets
        self.needs = needs
