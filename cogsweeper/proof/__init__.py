"""Why a square is certain. `fewest_clues` picks the facts, and `arguments` reasons from them to claims."""
