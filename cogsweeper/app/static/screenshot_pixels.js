// Pictures into pixels for the reader, and its drawings into pictures. Python in a browser can do neither.
import { encoded } from "./engine.js";

// Well inside the limit on a request, once it is written as text.
const MOST_PACKED_BYTES = 5_500_000;

function painted(image, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas;
}

/** The `size` and `rgba` of a message. The same picture always gives the same size. */
export async function pixelsOf(picture, mostPixels) {
  const image = await createImageBitmap(picture).catch(() => {
    throw new Error("The picture is damaged, or of a kind that this browser cannot open.");
  });
  for (let scale = Math.min(1, Math.sqrt(mostPixels / image.width / image.height)); ; scale *= 0.75) {
    const size = [image.width, image.height].map((side) => Math.max(1, Math.floor(side * scale)));
    const { data } = painted(image, ...size).getContext("2d").getImageData(0, 0, ...size);
    const packed = await new Response(new Blob([data]).stream().pipeThrough(new CompressionStream("deflate"))).blob();
    if (packed.size <= MOST_PACKED_BYTES) return { size, rgba: await encoded(packed) };
  }
}

/** An SVG as a PNG, with `picture` in the place that it keeps for the screenshot. */
export async function pngOf(svg, picture) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  drawing.querySelector("image")?.setAttribute("href", `data:${picture.type};base64,${await encoded(picture)}`);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return new Promise((resolve) => painted(image, image.width * 1.5, image.height * 1.5).toBlob(resolve));
}
