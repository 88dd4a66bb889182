// An SVG as a PNG for print. A canvas writes no metadata, so those chunks are added here.

const SCALE = 5; // image pixels to a CSS pixel: 480 dots an inch
const HEADER = 33; // bytes of the signature and the IHDR chunk, which must come first
const bytes = (text) => new TextEncoder().encode(text);
const word = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

function crc32(data) {
  let crc = -1;
  for (const byte of data) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

function chunk(type, data) {
  const body = [...bytes(type), ...data];
  return new Uint8Array([...word(data.length), ...body, ...word(crc32(body))]);
}

export async function toPng({ text, width, height }, { title, link, software }) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(SCALE * width, SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  const plain = await canvas.convertToBlob({ type: "image/png" });

  const perMetre = word(Math.round((SCALE * 96) / 0.0254));
  // After its keyword, iTXt has five zero bytes: no compression, language or translation.
  const notes = Object.entries({ Title: title, Source: link, Software: software }).map(([key, value]) =>
    chunk("iTXt", bytes(`${key}\0\0\0\0\0${value}`)),
  );
  const parts = [plain.slice(0, HEADER), chunk("pHYs", [...perMetre, ...perMetre, 1]), ...notes, plain.slice(HEADER)];
  return new Blob(parts, { type: "image/png" });
}
