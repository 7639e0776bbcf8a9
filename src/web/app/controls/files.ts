// Handing files to the user: saved, or printed.

export const SVG = 'image/svg+xml';

export function save(name: string, text: string, type = 'text/plain'): void {
  /** Long enough for any browser to begin the download. */
  const KEEP_MS = 60_000;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

/** Prints a picture in place of the page. As an image, nothing in it can run. */
export async function printPicture(svg: string): Promise<void> {
  document.querySelector('.print-sheet')?.remove();
  const image = new Image();
  image.className = 'print-sheet';
  image.alt = 'The sheet of moves';
  image.src = URL.createObjectURL(new Blob([svg], { type: SVG }));
  await image.decode();
  document.body.append(image);
  const clear = () => {
    image.remove();
    URL.revokeObjectURL(image.src);
  };
  addEventListener('afterprint', clear, { once: true });
  print();
}
