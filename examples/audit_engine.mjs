// Lets `cogsweeper bot` audit a JavaScript engine with flags and chords, then asks `cogsweeper serve` for a hint.
//
//     node examples/audit_engine.mjs [--bug NAME] [--games 20] [--save games.jsonl]
//
// `cogsweeper` must be on the PATH. To test an engine of your own, put it in the place of `Game`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { BUGS, Game } from "./small_engine.mjs";

/** Starts a Cogsweeper command. `nextLine` gives undefined once its output has ended. */
async function start(...commandLine) {
  const child = spawn("cogsweeper", commandLine, { stdio: ["pipe", "pipe", "inherit"] });
  await once(child, "spawn");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, nextLine: async () => (await lines.next()).value };
}

/** The x and y of a square such as C4, on a board of up to 26 columns. */
function coordinates(name) {
  return [name.charCodeAt(0) - "A".charCodeAt(0), Number(name.slice(1)) - 1];
}

/** Plays one game to its end. `send` writes a line to the bot, and `ask` also waits for its answer. */
async function play(game, send, ask) {
  let move = await ask({
    type: "game",
    width: game.width,
    height: game.height,
    mines: game.total,
    takes: ["probe", "flag", "unflag", "chord"],
    won_by: "both",
    // The bot then answers every report, so the two stay in step even if they disagree on whether the game is over.
    lockstep: true,
  });
  while (move.type !== "end" && game.result === "unfinished") {
    game[move.type](...coordinates(move.square));
    move = await ask({ ...move, shown: game.rows() });
  }
  send({ type: "end", result: game.result, mines: game.mines() });
}

/** Lets the bot play these games. Gives its `error` line, or null if it found no fault. */
async function audit(games, botOptions) {
  const bot = await start("bot", "--quiet", "--play-on", ...botOptions);
  const exit = once(bot.child, "close");
  const send = (line) => bot.child.stdin.write(`${JSON.stringify(line)}\n`);
  const ask = async (line) => {
    send(line);
    const answer = await bot.nextLine();
    if (answer === undefined) throw new Error("The bot has stopped; its message is above.");
    return JSON.parse(answer);
  };
  for (const game of games) await play(game, send, ask);
  bot.child.stdin.end();
  const lastLine = await bot.nextLine();
  const [status] = await exit;
  if (status > 1) throw new Error("The bot could not read a line; its message is above.");
  return lastLine === undefined ? null : JSON.parse(lastLine);
}

/** Starts the service on a free port, and asks it for the next move in this game. */
async function hint(game) {
  const service = await start("serve", "--port", "0");
  try {
    const [address] = (await service.nextLine()).match(/http:\S+/);
    const response = await fetch(`${address}/v1/hint`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ board: game.rows().join("\n"), mines: game.total, grade: 3 }),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  } finally {
    service.child.kill("SIGINT");
  }
}

const { values: options } = parseArgs({
  options: { bug: { type: "string" }, games: { type: "string", default: "20" }, save: { type: "string" } },
});
if (options.bug && !(options.bug in BUGS)) {
  console.error("The bugs are:");
  for (const [name, what] of Object.entries(BUGS)) console.error(`  ${name}: ${what}`);
  process.exit(2);
}

const games = Array.from({ length: Number(options.games) }, (_, seed) => new Game(seed, options.bug));
const error = await audit(games, options.save ? ["--save", options.save] : []);
if (error) {
  console.log(`Line ${error.findings[0].line}: ${error.findings[0].text}`);
  for (const [name, text] of Object.entries(error.cause_texts)) console.log(`Possible cause: ${name}. ${text}`);
  process.exitCode = 1;
} else {
  console.log(`No fault in ${games.length} games.`);
  const game = new Game(0);
  game.probe(0, 0);
  const answer = await hint(game);
  console.log(`\n${game.rows().join("\n")}\n\nHint: ${answer.squares.join(", ")} (${answer.verdict})`);
  for (const step of answer.steps) console.log(step.text);
}
