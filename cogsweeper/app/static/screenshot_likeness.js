// How alike two squares of a screenshot are, pixel by pixel. The reader's looks are coarser: in a skin that it does not
// know, it may give every number the same one.
import { created } from "./dom.js";

/** Each square is compared at this many pixels across. */
const SIDE = 16;
/** A grid that was placed by hand may be off by this many of those pixels. */
const SLACK = 2;
const CHANNELS = 4;

export class Likeness {
  /** Resolves to the likeness of the squares of a screenshot, as it was `seen`. */
  static async of({ picture, size, reading, rows }) {
    const image = await createImageBitmap(picture);
    const scale = image.width / size[0];
    const [left, top, right, bottom] = reading.box.map((side) => side * scale);
    const [width, height] = [rows[0].length * SIDE, rows.length * SIDE];
    const context = created("canvas", { width, height }).getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, left, top, right - left, bottom - top, 0, 0, width, height);
    return new Likeness(context.getImageData(0, 0, width, height));
  }

  constructor(pixels) {
    this.pixels = pixels;
  }

  /** The root mean square of the differences in colour, from 0 to 255, with the two squares shifted to fit best. */
  distance(one, other) {
    let least = Infinity;
    for (let down = -SLACK; down <= SLACK; down += 1) {
      for (let across = -SLACK; across <= SLACK; across += 1) {
        least = Math.min(least, this.#difference(this.#startOf(one, 0, 0), this.#startOf(other, across, down)));
      }
    }
    return least;
  }

  /** The index in the pixels' data of the first pixel that is compared of the square at `[x, y]`, after a shift. */
  #startOf([x, y], across, down) {
    return CHANNELS * ((y * SIDE + SLACK + down) * this.pixels.width + x * SIDE + SLACK + across);
  }

  #difference(start, otherStart) {
    const { data, width } = this.pixels;
    const side = SIDE - 2 * SLACK;
    let sum = 0;
    for (let row = 0; row < side; row += 1) {
      const offset = CHANNELS * row * width;
      for (let index = offset; index < offset + CHANNELS * side; index += 1) {
        sum += (data[start + index] - data[otherStart + index]) ** 2;
      }
    }
    // Opacity is the same everywhere, so it does not count as a channel.
    return Math.sqrt(sum / (side * side * (CHANNELS - 1)));
  }
}
