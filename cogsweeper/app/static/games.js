// The user's games, and the edits that change them. Each has one record in the part "games", under its id:
//
//   game                        what Python needs to play it again (`StoredGame`)
//   origin                      the id that it was dealt under, which it keeps when it is exported and imported
//   about, result, squaresLeft  for the list of games
//   language                    that of `about`; a record that has none is in English
//   seconds, playedAt           its clock, and when it was last played
//   notes                       the player's claims about a variant's unknowns, if there are any
//
// The part "play" has the id of the `current` game, its clock, and the `furniture` and `state` that show it.

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Every move of a game, followed by those that Redo would make. */
function allMoves(game) {
  const undone = (game.undone ?? []).toReversed().flatMap((turn) => turn.moves);
  return [...game.moves, ...undone];
}

export function startsWith(moves, first) {
  return JSON.stringify(moves.slice(0, first.length)) === JSON.stringify(first);
}

/** A deal that nobody has touched is not the user's work. */
export function isBegun(kept) {
  return allMoves(kept.game).length > 0 || kept.notes?.length > 0;
}

/** The record of a game that Python has just dealt or started. */
export function newRecord(id, game, state) {
  return afterMove({ origin: id, about: state.about, language: state.language }, game, state, state.seconds);
}

export function afterMove(kept, game, state, seconds) {
  return { ...kept, game, seconds, result: state.result, squaresLeft: state.squares_left, playedAt: Date.now() };
}

/** The games as `[id, record]`, the last played first. */
export function begunGames(work) {
  const games = Object.entries(work.games ?? {}).filter(([, kept]) => isBegun(kept));
  return games.sort(([, one], [, other]) => other.playedAt - one.playedAt);
}

/** A patch that makes a game the current one. `clock` is `{ id, seconds }` for the game that this tab shows. */
export function switchingTo(work, id, kept, state, clock) {
  const games = { [id]: kept };
  const leftId = work.play?.current;
  const left = work.games?.[leftId];
  if (left && leftId !== id) {
    const seconds = clock.id === leftId ? clock.seconds : work.play.seconds;
    games[leftId] = isBegun(left) ? { ...left, seconds } : undefined;
  }
  return { games, play: { current: id, state, furniture: state, seconds: kept.seconds } };
}

/** A patch that puts `after` in place of `before`, or null if the game has changed since `before` was read. */
export function moving(work, id, before, after, state) {
  const now = work.games?.[id];
  // Another tab drops an untouched deal when it deals again, but this move has made a game of it.
  const isFirstMove = !now && !isBegun(before) && isBegun(after);
  if (now?.game !== before.game && !isFirstMove) return null;
  const play = work.play?.current === id ? { state, seconds: after.seconds } : {};
  return { games: { [id]: after }, play };
}

/**
 * The records that add imported games. Of two copies of one game, the one that has gone further is kept. If they have
 * gone different ways, both are.
 */
export function mergedGames(own, imported) {
  const added = {};
  for (const kept of imported) {
    const moves = allMoves(kept.game);
    const copies = Object.entries({ ...own, ...added }).filter(([, each]) => each.origin === kept.origin);
    if (copies.some(([, copy]) => startsWith(allMoves(copy.game), moves))) continue;
    const [shorterId] = copies.find(([, copy]) => startsWith(moves, allMoves(copy.game))) ?? [];
    const freeId = kept.origin in own || kept.origin in added ? newId() : kept.origin;
    added[shorterId ?? freeId] = kept;
  }
  return added;
}
