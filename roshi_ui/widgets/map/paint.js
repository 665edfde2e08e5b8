// Cells to pixels. They are stamped straight into an image, because a canvas call per cell is far too slow.

const NO_VALUE = 255;
const SCALES = {
  light: ["#dfe3e8", "#a5d8c0", "#41b6c4", "#2470b0", "#253494", "#2a0a4a"],
  dark: ["#343a46", "#3b528b", "#21918c", "#5ec962", "#bddf26", "#fde725"],
};
const [DISC, RING, CROSS] = [0, 1, 2];

const rgb = (hex) => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
const mix = (from, to, share) => from.map((part, i) => Math.round(part + (to[i] - part) * share));
const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

function readTheme(node) {
  const style = getComputedStyle(node);
  const [paper, ink] = [style.backgroundColor, style.color].map((text) =>
    text
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number),
  );
  return { paper, ink, font: style.fontFamily, scale: SCALES[paper[1] < 128 ? "dark" : "light"] };
}

/** Per code: its pixel in each tone, its shape, and whether it lies behind the other cells. */
function makePalette({ names, colours, limits }, { paper, ink, scale }, amidFaint) {
  const size = Math.max(names.length, NO_VALUE + 1);
  const faint = mix(paper, ink, 0.1);
  const palette = { pixels: new Int32Array(3 * size), shapes: new Uint8Array(size), behind: new Uint8Array(size) };
  for (let code = 0; code < size; code++) {
    let colour = faint;
    if (limits && code < NO_VALUE) {
      const along = (code / NO_VALUE) * (scale.length - 1);
      colour = mix(rgb(scale[Math.floor(along)]), rgb(scale[Math.floor(along) + 1]), along % 1);
    } else if (code < names.length && names[code] !== "filtered") colour = rgb(colours[code]);
    // Grey rings and crosses would be lost among the grey of the cells that are set back.
    if (amidFaint && ["uncertain", "unknown"].includes(names[code])) colour = ink;
    palette.pixels.set([colour, mix(colour, paper, 0.72), faint].map(pixel), 3 * code);
    palette.shapes[code] =
      limits && code === NO_VALUE ? RING : ({ uncertain: RING, unknown: CROSS }[names[code]] ?? DISC);
    palette.behind[code] = colour === faint || (limits?.[0] === 0 && code === 0);
  }
  return palette;
}

/** Pairs of (offset in the image, opacity out of 256) that make one smooth mark. */
function makeStamp(shape, radius, width) {
  const pairs = [];
  const hollow = shape !== DISC && radius >= 1.5;
  const [outer, line] = hollow ? [radius * 1.3, Math.max(0.5, radius * 0.24)] : [radius, 0];
  const reach = Math.ceil(outer);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const distance = Math.hypot(x, y);
      let depth = outer - distance;
      if (hollow && shape === RING) depth = line - Math.abs(outer - line - distance);
      if (hollow && shape === CROSS)
        depth = Math.min(depth + 0.5, line - Math.abs(Math.abs(x) - Math.abs(y)) / Math.SQRT2);
      const opacity = Math.min(depth + 0.5, 1);
      if (opacity > 0.12) pairs.push(y * width + x, Math.round(opacity * 256));
    }
  }
  return Int32Array.from(pairs);
}

/** `frame` takes positions to pixels: (left + x * scale, top - y * scale). */
function paintCells(image, { cells, codes, tones, outlined, palette, theme }, { left, top, scale }, radius) {
  const { width, height } = image;
  const { x, y, count } = cells;
  const { pixels, shapes, behind } = palette;
  const out = new Int32Array(image.data.buffer).fill(pixel(theme.paper));
  const stamps = [DISC, RING, CROSS].map((shape) => makeStamp(shape, radius, width));
  const rim = makeStamp(DISC, radius + devicePixelRatio, width);
  const ink = pixel(theme.ink);
  const edge = Math.ceil(radius * 1.3 + devicePixelRatio);
  // Faded cells lie under those in full colour. Over both come a rim of ink for each outlined cell, and those cells.
  for (let layer = 0; layer < (outlined ? 4 : 2); layer++) {
    for (let i = 0; i < count; i++) {
      const code = codes[i];
      const tone = tones[i];
      if (layer < 2 ? ((tone | behind[code]) === 0 ? 1 : 0) !== layer : tone || !bit(outlined, cells.order[i])) continue;
      const column = left + x[i] * scale;
      const row = top - y[i] * scale;
      if (column < edge || row < edge || column >= width - edge || row >= height - edge) continue;
      const centre = (row | 0) * width + (column | 0);
      const colour = layer === 2 ? ink : pixels[3 * code + tone];
      const stamp = layer === 2 ? rim : stamps[tone === FAINT || layer === 3 ? DISC : shapes[code]];
      for (let k = 0; k < stamp.length; k += 2) {
        const at = centre + stamp[k];
        const opacity = stamp[k + 1];
        if (opacity === 256) {
          out[at] = colour;
          continue;
        }
        // Red and blue are blended in one multiplication, green in another.
        const under = out[at];
        const redBlue = (Math.imul(colour & 0xff00ff, opacity) + Math.imul(under & 0xff00ff, 256 - opacity)) >>> 8;
        const green = ((colour & 0xff00) * opacity + (under & 0xff00) * (256 - opacity)) >>> 8;
        out[at] = (255 << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
      }
    }
  }
}
