"""What people use each symbol for, when they write a board in no known program's dialect."""

from functools import lru_cache

USUAL, OCCASIONAL, RARE, LAST_RESORT = range(4)
"""How rare a use of a symbol is. The rarities of all a board's symbols are added up."""

_SYMBOLS_FOR_ROLE = {
    "covered": {
        USUAL: "# ? . - _ space X H U E S G + ■ □ ▢ █ ░ ▒ ▓ ◻ ◼ ⬛ ⬜ 🟦 🟩 🟫 🔲 10",
        OCCASIONAL: "O C ~ -1",
        RARE: "9 M @ -2",
        LAST_RESORT: "*",
    },
    "flag": {USUAL: "F ! P ⚑ ⚐ 🚩 ⛳ 🏴 ❌ 11", OCCASIONAL: "* M + ^ -2 -3", RARE: "X T 12 14"},
    "mine": {USUAL: "* M B @ T TRUE 💣 💥 9 -1", OCCASIONAL: "X 15 16", RARE: "# ! 1"},
    "zero": {USUAL: ". - / space O FALSE", OCCASIONAL: "_ B", RARE: "⬜ ⬛ 🟦", LAST_RESORT: "F"},
    "question": {RARE: "? ❓"},
    "blank": {RARE: "_"},
    "hole": {RARE: "~"},
    "number": {USUAL: "1", LAST_RESORT: "9 10 11 12 14 15 16 -1 -2 -3"},
}


@lru_cache(maxsize=256)
def habits_of(symbol: str) -> dict[str, int]:
    """Each role that people give to this symbol, with how rare that use is. Empty for a symbol that nobody uses."""
    name = symbol.upper() or "space"
    rarity_of_role = {}
    for role, groups in _SYMBOLS_FOR_ROLE.items():
        for rarity, symbols in groups.items():
            if name in symbols.split():
                rarity_of_role[role] = rarity
    return rarity_of_role


def is_common_use(symbol: str, role: str) -> bool:
    """Whether people usually or occasionally give the symbol this role."""
    return habits_of(symbol).get(role) in (USUAL, OCCASIONAL)


def is_usual_use(symbol: str, role: str) -> bool:
    """Whether people usually give the symbol this role."""
    return habits_of(symbol).get(role) == USUAL
