import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { build } from 'vite'

const ENTRY = 'test/web/village-page.ts'

/** Builds village-page.ts in memory. `open` shows a cast on it, with no server: the browser's requests are answered here. */
export async function buildHarness() {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [react(), tailwindcss()],
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      write: false,
      rolldownOptions: {
        input: ENTRY,
        output: {
          codeSplitting: {
            includeDependenciesRecursively: false,
            groups: [
              { name: 'village', test: /src\/web\/village\// },
              { name: 'shared', test: /node_modules|src\/(protocol|web\/ui)\// },
            ],
          },
        },
      },
    },
  })
  const styles = output.filter(({ fileName }) => fileName.endsWith('.css'))
  const html = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
    ${styles.map(({ fileName }) => `<link rel="stylesheet" href="/${fileName}">`).join('')}
    <div id="root"></div><script type="module" src="/${output.find(({ isEntry }) => isEntry).fileName}"></script>`

  return {
    /** The village's own script, without React and what it shares with the rest of the app. */
    script: output.find(({ name }) => name === 'village').code,
    async open(browser, cast, device = {}) {
      const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...device })
      await page.route('**/*', (route) => {
        const file = output.find(({ fileName }) => route.request().url().endsWith(fileName))
        if (!file) return route.fulfill({ body: html, contentType: 'text/html' })
        const contentType = { js: 'text/javascript', css: 'text/css' }[file.fileName.split('.').at(-1)]
        return route.fulfill({ body: Buffer.from(file.code ?? file.source), contentType })
      })
      const still = () => page.locator('[data-moving=false]').waitFor()
      const show = (changes) => page.evaluate((changes) => window.show(changes), changes)
      async function load(first) {
        await page.goto('http://localhost/')
        await page.evaluate(() => document.fonts.load('12px "Inter Variable"'))
        await show(first)
        await still()
      }
      await load(cast)
      return Object.assign(page, { show, still, load })
    },
  }
}
