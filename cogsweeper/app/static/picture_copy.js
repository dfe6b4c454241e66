// The Copy picture button of Analyse: a picture of what is being read, to post.
import { ask } from "./engine.js";
import { say } from "./labels.js";
import { announce, announceError, download } from "./notices.js";
import { pngOf } from "./screenshot_pixels.js";
import { screenshotOn } from "./screenshot_text.js";

const PICTURE_NAME = "move.png";

/** A PNG of the step or the answer that is being read, or else of the recommended move. */
async function pictureOf(analyse) {
  const { seen } = screenshotOn(analyse.board) ?? {};
  const subject = { ...analyse.findings.subject, seen: seen && { size: seen.size, box: seen.reading.box } };
  const { svg } = await ask("screenshot/draw", { ...subject, source: await analyse.request() });
  return pngOf(svg, seen?.picture);
}

export async function copyPicture(analyse) {
  const picture = pictureOf(analyse);
  const save = async () => download(PICTURE_NAME, await picture);
  try {
    // Safari allows this only during the click itself, so it is given the promise.
    await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    announce(say("app.picture.copied"), say("app.picture.save"), save);
  } catch {
    await save().then(() => announce(say("app.picture.saved", { file: PICTURE_NAME })), announceError);
  }
}
