// A hex key, as the API takes one.

import { field, select } from "../ui/controls.js";

// With Base64's third more, anything larger nears the limit on a request.
const LARGEST_PLAIN = 1_000_000;

const NUMBERINGS = [
  ["", "As the file suggests"],
  ["OFFSET", "By column and row"],
  ["AXIAL", "Axial, by q and r"],
];

export const coordinatesField = (chosen, onchange) =>
  field("Hexes are numbered", select("coordinates", NUMBERINGS, chosen, { onchange }));

const gzipped = (file) => new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export async function keyFile(file, coordinates, terrainWords) {
  const base64 = await base64Of(file.size > LARGEST_PLAIN ? await gzipped(file) : file);
  return { base64, fileName: file.name, coordinates: coordinates || undefined, terrainWords };
}
