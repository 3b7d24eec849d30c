import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { checkLocales } from '../../scripts/check-locales.js'

export default defineConfig({
  root: 'src/web',
  plugins: [checkLocales(), react(), tailwindcss()],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The page's content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 900,
  },
})
