// Brings what an earlier release stored up to date.
import { newId } from "./games.js";

/**
 * Version 1 kept the open game and a list of earlier ones in the part "play", and could list one game many times.
 * Each game now has one record in the part "games". Returns a patch that holds all the work.
 */
export function fromVersion1(work) {
  const { game, source, earlier = [], ...rest } = work.play ?? {};
  const play = { ...rest, game: undefined, source: undefined, earlier: undefined };
  const listed = [...earlier];
  if (game) {
    const { result, squares_left: squaresLeft } = play.state;
    const about = play.furniture?.about ?? "";
    listed.push({ game: { ...game, source: source ?? null }, seconds: play.seconds ?? 0, about, result, squaresLeft });
  }

  const games = {};
  const idsByContent = new Map();
  for (const [order, kept] of listed.entries()) {
    const content = JSON.stringify(kept.game);
    const id = idsByContent.get(content) ?? newId();
    idsByContent.set(content, id);
    // Version 1 kept no dates. The order of the list is all that is known.
    games[id] = { ...kept, origin: id, playedAt: order };
    if (game) play.current = id;
  }
  return { ...work, play, games };
}
