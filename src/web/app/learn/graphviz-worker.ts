// Lays out one graph. Graphviz is large, so it is loaded only with this worker.

import { instance } from '@viz-js/viz';

/** This Graphviz cannot measure text. It has the widths of a few fonts, but not of a list of them. */
const FONT = 'DejaVu Sans';
const FONTS = 'DejaVu Sans,Verdana,sans-serif';

async function draw(dot: string): Promise<string> {
  const svg = (await instance()).renderString(dot.replaceAll(`="${FONTS}"`, `="${FONT}"`), {
    format: 'svg',
  });
  return svg.replaceAll(`font-family="${FONT}"`, `font-family="${FONTS}"`);
}

self.addEventListener('message', ({ data: dot }: MessageEvent<string>) => {
  draw(dot).then((svg) => self.postMessage(svg), reportError);
});
