import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the page be served from any folder of any host.
  base: './',
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'licenses.md' },
  },
  worker: { format: 'es' },
});
