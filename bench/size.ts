import { existsSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { gzipSync } from 'node:zlib'
import { BUILT, startThorp } from '../test/support/thorp.ts'
import { diskOf, sum } from './machine.ts'
import { printLimit } from './report.ts'

/** The built program, and the packages that an install on this system adds. */
function installedSize() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
  const needed = Object.keys(packages).filter(
    (path) => existsSync(path) && !packages[path].dev && !packages[path].devOptional,
  )
  return sum([dirname(BUILT), ...needed].map(diskOf))
}

/** All the script that the demo's channel loads, and then its village. */
async function scriptSize(browser) {
  const thorp = await startThorp()
  const page = await browser.newPage()
  try {
    const scripts = new Map()
    page.on('response', (response) => response.url().endsWith('.js') && scripts.set(response.url(), response.body()))
    await page.goto((await thorp.api.system.demo()).url)
    await page.getByRole('textbox', { name: /^Message #/ }).waitFor()
    await page.waitForLoadState('networkidle')
    await page.locator('a[href="/village"]').first().click()
    await page.locator('[data-moving=false]').waitFor()
    return sum((await Promise.all(scripts.values())).map((body) => gzipSync(body).length)) / 1000
  } finally {
    await page.context().close()
    await thorp.close()
  }
}

export async function benchSize({ browser, peer }) {
  printLimit('Script for chat and village, gzipped', await scriptSize(browser), 'kB', { most: 330 })
  printLimit('Installed size', installedSize(), 'MB', { most: 60, peer: peer?.size() })
}
