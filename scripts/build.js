// Builds dist/: the command, the keeper, and the web app with the API's description.
// `node scripts/build.js node` or `web` builds one half.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { noticesFor } from './notices.js'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
const only = process.argv[2]
/** A build takes the place of the last one only when it is whole, so one that fails leaves a command that works. */
const next = resolve(`dist.${process.pid}`)

/** Each is one file, as it may outlive the Thorp that started it, and that build's chunks. */
const PROGRAMS = {
  keeper: 'src/keeper/main.ts',
  'terminal-keeper': 'src/keeper/terminal/main.ts',
  'acp-bridge': 'src/host/providers/acp/bridge/main.ts',
  'demo-agent': 'src/demo/agent/main.ts',
}

/** These start often, and zod would slow each start. */
const WITHOUT_ZOD = ['src/cli/main.ts', 'src/cli/run.ts', PROGRAMS.keeper, PROGRAMS['terminal-keeper']]

function refuseZod(program, modules) {
  if (modules.some((id) => id.includes('/node_modules/zod/')))
    throw new Error(`${program} loads zod. From a file of shapes it may import only types.`)
}

/** Merely naming one of these classes makes Node load all of `fetch`, and oRPC tests every body against them. */
const withoutFetch = {
  name: 'without-fetch',
  transform: {
    filter: { id: /@orpc/ },
    handler: (code) =>
      code.replace(/([\w.]+) instanceof (FormData|Response|Headers)\b/g, "($1?.[Symbol.toStringTag] === '$2')"),
  },
}

async function buildNode() {
  const { build } = await import('rolldown')
  rmSync(`${next}/chunks`, { recursive: true, force: true })
  const common = {
    platform: 'node',
    plugins: [withoutFetch],
    external: Object.keys(dependencies),
    transform: { define: { THORP_VERSION: JSON.stringify(version) } },
  }
  // CommonJS starts sooner than modules do, and in less memory.
  const output = {
    dir: next,
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    chunkFileNames: 'chunks/[name]-[hash].js',
    minify: { mangle: false },
  }
  const results = await build([
    { ...common, input: { thorp: 'src/cli/main.ts' }, output: { ...output, banner: bannerFor } },
    ...Object.entries(PROGRAMS).map(([name, file]) => ({
      ...common,
      input: { [name]: file },
      output: { ...output, codeSplitting: false },
    })),
  ])
  const files = results.flatMap(({ output }) => output)
  for (const entry of WITHOUT_ZOD) {
    const loaded = new Set(files.filter(({ moduleIds }) => moduleIds.includes(resolve(entry))))
    for (const { imports } of loaded) for (const file of files) if (imports.includes(file.fileName)) loaded.add(file)
    refuseZod(entry, modulesOf({ output: [...loaded] }))
  }
  writeFileSync(`${next}/package.json`, JSON.stringify({ type: 'commonjs' }))
  return results.flatMap(modulesOf)
}

const modulesOf = ({ output }) =>
  output.flatMap((file) => file.moduleIds ?? file.originalFileNames.map((name) => resolve('src/web', name)))

const bannerFor = (chunk) => (chunk.isEntry ? '#!/usr/bin/env node' : '')

async function buildWeb() {
  const [{ build }, { describeApi }] = await Promise.all([import('vite'), import('./openapi/document.js')])
  const modules = modulesOf(
    await build({ configFile: 'src/web/vite.config.ts', logLevel: 'warn', build: { outDir: `${next}/web` } }),
  )
  refuseZod('The app', modules)
  writeFileSync(`${next}/web/openapi.json`, JSON.stringify(await describeApi(version)))
  return modules
}

process.once('exit', () => {
  for (const folder of [next, `${next}.old`]) rmSync(folder, { recursive: true, force: true })
})
mkdirSync(next)
if (only && existsSync('dist')) cpSync('dist', next, { recursive: true, preserveTimestamps: true })

const modules = await Promise.all([only === 'web' ? [] : buildNode(), only === 'node' ? [] : buildWeb()])
if (!only) writeFileSync(`${next}/THIRD-PARTY-NOTICES.txt`, noticesFor(modules.flat()))
const about = { version, builtAt: Date.now(), packages: Object.keys(dependencies) }
writeFileSync(`${next}/build.json`, JSON.stringify(about))

if (existsSync('dist')) renameSync('dist', `${next}.old`)
renameSync(next, 'dist')
