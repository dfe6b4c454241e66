"""Why a square is certain: `fewest_clues` picks the facts, `arguments` reasons from them, and `wording` tells it."""
