import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { checkFolder, listFolders } from './folders.ts'

test('a folder is found as people type or paste it, and its remote shows no credentials', async () => {
  const p = project({ name: 'my répo', branch: 'trunk', files: { 'sub/a': 'a' } })
  p.git('remote', 'set-url', 'origin', 'https://me:hunter2@example.test/a/b.git')
  p.git('checkout', '-qb', 'feature')
  symlinkSync(p.root, join(p.home, 'link'))
  const expected = {
    folder: `${p.root}/sub`,
    root: p.root,
    defaultBranch: 'trunk',
    remote: 'https://example.test/a/b.git',
  }
  for (const typed of ['~/my répo/sub/', ` "${p.root}/sub"\n`, '~/my\\ répo/sub', '~/link/sub']) {
    expect(await checkFolder(typed, { ...p.env, GIT_DIR: p.origin })).toEqual(expected)
  }
})

test('a folder that agents cannot work in is refused with its cause', async () => {
  const p = project()
  p.git('init', '-q', '../empty')
  const codeOf = async (path, env = p.env) => (await problemOf(checkFolder(path, env))).code
  expect(await codeOf('repo')).toBe('folderRelative')
  expect(await codeOf('~/nowhere')).toBe('folderMissing')
  expect(await codeOf('~/repo/README.md')).toBe('folderMissing')
  expect(await codeOf('~')).toBe('notRepository')
  expect(await codeOf('~/empty')).toBe('noCommits')
  expect(await codeOf(p.origin)).toBe('bareRepository')
  expect(await codeOf('~/repo/.git')).toBe('bareRepository')
  expect(await codeOf(p.root, { ...p.env, PATH: p.home })).toBe('gitMissing')
})

test('a listing has the visible folders in natural order and marks repositories', async () => {
  const p = project()
  writeFiles(p.home, { 'a10/x': '', 'A2/x': '', '.hidden/x': '', file: '' })
  symlinkSync('nowhere', join(p.home, 'broken'))
  const { folders, ...place } = await listFolders(undefined, p.env)
  expect(place).toEqual({ path: p.home, parent: p.dir, home: p.home })
  expect(folders.map(({ name, isRepository }) => `${name} ${isRepository}`)).toEqual([
    'A2 false',
    'a10 false',
    'repo true',
  ])
})
