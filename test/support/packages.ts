// Packages that install with no registry.
import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, writeFiles } from './scratch.ts'

function tarball(files) {
  const { dir, remove } = scratch()
  writeFiles(join(dir, 'package'), files)
  const packed = execFileSync('tar', ['-czf', '-', 'package'], { cwd: dir })
  remove()
  return packed
}

/** The files of a project that depends on the package `left`, which it has as an archive. */
export function npmFiles({ version = '1.0.0', scripts, packageScripts, workspace } = {}) {
  const archive = `vendor/left-${version}.tgz`
  const own = { name: 'sample', dependencies: { left: `file:${archive}` }, workspaces: workspace && ['packages/*'] }
  const packages = {
    '': own,
    'node_modules/left': { version, resolved: `file:${archive}`, hasInstallScript: packageScripts && true },
    ...(workspace && {
      'node_modules/part': { resolved: 'packages/part', link: true },
      'packages/part': { hasInstallScript: true },
    }),
  }
  return {
    'package.json': JSON.stringify({ ...own, scripts }),
    'package-lock.json': JSON.stringify({ name: 'sample', lockfileVersion: 3, packages }),
    [archive]: tarball({
      'package.json': JSON.stringify({ name: 'left', version, scripts: packageScripts }),
      'index.js': `// ${version}`,
    }),
    ...(workspace && { 'packages/part/package.json': JSON.stringify({ name: 'part', ...workspace }) }),
  }
}

/** Writes version 1.0 of a Python package into `folder`. Its program of the same name calls `main`. */
export function writeWheel(python, folder, name, files) {
  const { dir, remove } = scratch()
  const info = `${name}-1.0.dist-info`
  const all = {
    ...files,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${name}:main\n`,
  }
  const paths = [...Object.keys(all), `${info}/RECORD`]
  writeFiles(dir, { ...all, [`${info}/RECORD`]: paths.map((path) => `${path},,\n`).join('') })
  mkdirSync(folder, { recursive: true })
  const tops = new Set(paths.map((path) => path.split('/')[0]))
  execFileSync(python, ['-m', 'zipfile', '-c', join(folder, `${name}-1.0-py3-none-any.whl`), ...tops], { cwd: dir })
  remove()
}
