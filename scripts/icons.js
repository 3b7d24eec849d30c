// Draws the app's icons from favicon.svg. Run it when that changes, and commit them.
import { readFileSync } from 'node:fs'
import { importTypeScript, root } from './setup.js'

const folder = `${root}src/web/public`
const logo = readFileSync(`${folder}/favicon.svg`, 'utf8')
const [tile] = /<rect .*\/>/.exec(logo)
const [, green] = /fill="(.*?)"/.exec(tile)
const houses = logo.match(/<path .*\/>/g).join('')

const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">${content}</svg>`
const scaled = (scale, content) => `<g transform-origin="16 16" transform="scale(${scale})">${content}</g>`
/** For systems that cut their own shape out of a full square. */
const square = (scale) => svg(`<rect width="32" height="32" fill="${green}"/>${scaled(scale, houses)}`)
/** Android keeps only the outline: the walls stay, and the gap and the door are cut out. */
const outline = houses.replace(/#\w{6}/g, (colour) => ([green, '#eda733'].includes(colour) ? '#000' : '#fff'))

const ICONS = {
  192: [192, logo],
  512: [512, logo],
  // What must survive any mask lies in a circle of 80% of the width.
  maskable: [512, square(0.8)],
  apple: [180, square(0.95)],
  badge: [
    96,
    svg(`<mask id="m">${scaled(1.35, outline)}</mask><rect width="32" height="32" fill="#fff" mask="url(#m)"/>`),
  ],
}

const browser = await (await importTypeScript('test/support/browser.ts')).startBrowser()
const page = await browser.newPage()
for (const [name, [size, drawing]] of Object.entries(ICONS)) {
  await page.setViewportSize({ width: size, height: size })
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${drawing}`)
  await page.screenshot({ path: `${folder}/icons/${name}.png`, omitBackground: true })
}
await browser.close()
