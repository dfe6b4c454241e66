// Pictures into pixels for the reader, and its drawings into pictures. Python in a browser can do neither.
import { created } from "./dom.js";
import { encoded } from "./engine.js";
import { say } from "./labels.js";

// Well inside the limit on a request, once it is written as text.
const MOST_PACKED_BYTES = 5_500_000;
const SHRINKING_STEP = 0.75;
// A copy that is larger than its drawing stays sharp on a dense screen.
const COPY_SCALE = 1.5;

/** A canvas of this size, with the image stretched over a white ground. */
function painted(image, width, height) {
  const canvas = created("canvas", { width, height });
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.imageSmoothingQuality = "high";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas;
}

/** The image's pixels at this size, compressed as by zlib. */
function packedPixels(image, width, height) {
  const context = painted(image, width, height).getContext("2d");
  const { data } = context.getImageData(0, 0, width, height);
  const stream = new Blob([data]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Response(stream).blob();
}

/** The `size` and `rgba` of a message, shrunk until they fit in one. The same picture always gives the same size. */
export async function pixelsOf(picture, mostPixels) {
  const image = await createImageBitmap(picture).catch(() => {
    throw new Error(say("app.screenshot.damaged"));
  });
  let scale = Math.min(1, Math.sqrt(mostPixels / image.width / image.height));
  for (;;) {
    const size = [image.width, image.height].map((side) => Math.max(1, Math.floor(side * scale)));
    const packed = await packedPixels(image, ...size);
    if (packed.size <= MOST_PACKED_BYTES) return { size, rgba: await encoded(packed) };
    scale *= SHRINKING_STEP;
  }
}

/** An SVG as a PNG, with `picture` in the place that it keeps for the screenshot. */
export async function pngOf(svg, picture) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  const place = drawing.querySelector("image");
  if (place) place.setAttribute("href", `data:${picture.type};base64,${await encoded(picture)}`);
  const wholeSvg = new XMLSerializer().serializeToString(drawing);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([wholeSvg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = painted(image, image.width * COPY_SCALE, image.height * COPY_SCALE);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
