import { existsSync } from 'node:fs'
import { chromium } from 'playwright-core'
import which from 'which'
import { scratch } from './scratch.ts'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'

// Each window would load the address bar's two popups, which costs as much as the app itself.
// The switch replaces Playwright's own, so the rest are those that it turns off.
const DISABLED_FEATURES = `WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled AvoidCorsURLLoaderRestartOnRedirect
  AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades
  LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
  SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning`.split(/\s+/)

/** THORP_TEST_BROWSER, else an installed Chromium or Chrome, else Playwright's own download; null when there is none. */
export function findBrowser() {
  if (process.env.THORP_TEST_BROWSER) return process.env.THORP_TEST_BROWSER
  const installed = NAMES.map((name) => which.sync(name, { nothrow: true }))
  return [...installed, MAC_CHROME, chromium.executablePath()].find((path) => path && existsSync(path)) ?? null
}

/** A headless browser with a home of its own. */
export async function startBrowser() {
  const executablePath = findBrowser()
  if (!executablePath) throw new Error('No browser was found: install Chromium, or set THORP_TEST_BROWSER to one')
  const { dir, remove } = scratch()
  const browser = await chromium.launch({
    executablePath,
    env: { HOME: dir, PATH: process.env.PATH, LANG: 'C.UTF-8' },
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      `--disable-features=${DISABLED_FEATURES}`,
    ],
  })
  return {
    /** A page in a new profile. `page.faults` collects its uncaught errors and what its security policy blocked. */
    async newPage(options = {}) {
      const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, locale: 'en-US', ...options })
      context.setDefaultTimeout(60_000)
      const page = await context.newPage()
      const faults = []
      page.on('pageerror', (error) => faults.push(error.message))
      page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()))
      return Object.assign(page, { faults })
    },
    async close() {
      await browser.close()
      remove()
    },
  }
}
