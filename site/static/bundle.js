// Unpacks a bundle, as `build.py` writes them. The browser inflates one far sooner than Python could unzip its files.

const LINE_FEED = 10;

/** Resolves to the files of the bundle in a response, each as `[path, bytes]`. */
export async function filesIn(response) {
  const inflated = new Response(response.body.pipeThrough(new DecompressionStream("deflate")));
  const bytes = new Uint8Array(await inflated.arrayBuffer());
  let start = bytes.indexOf(LINE_FEED) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const files = [];
  for (const [path, length] of index) {
    files.push([path, bytes.subarray(start, start + length)]);
    start += length;
  }
  return files;
}

/** Write these files into a folder of Pyodide's file system. */
export function writeFiles(fileSystem, folder, files) {
  const made = new Set();
  for (const [path, bytes] of files) {
    const place = `${folder}/${path}`;
    const parent = place.slice(0, place.lastIndexOf("/"));
    if (!made.has(parent)) fileSystem.mkdirTree(parent);
    made.add(parent);
    fileSystem.writeFile(place, bytes, { canOwn: true });
  }
}
