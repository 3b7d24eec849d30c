// Package managers in the sandbox: where they fetch from, their settings without credentials, and their caches.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Variables } from '../environment/variables.ts'

const REGISTRIES = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'nodejs.org', 'jsr.io', 'npm.jsr.io'],
  ...['pypi.org', 'files.pythonhosted.org', 'crates.io', 'index.crates.io', 'static.crates.io'],
  ...['proxy.golang.org', 'sum.golang.org', 'rubygems.org', 'index.rubygems.org', 'repo.packagist.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'plugins.gradle.org', 'services.gradle.org'],
  ...['api.nuget.org', 'repo.hex.pm', 'pub.dev'],
]

const NAMES_REGISTRY =
  /^(npm_config_(.*:)?registry|YARN_(NPM_)?REGISTRY(_SERVER)?|(PIP|UV)_(\w+_)?INDEX(_URL)?|GOPROXY|CARGO_REGISTRIES_\w+_INDEX)$/i
const CREDENTIAL = /^[^=\n]*(auth|token|password|secret|credential|\bkey\b|keyfile)[^=\n]*=.*$/gim
const SIGN_IN = /(?<=:\/\/)[^/\s]*@/g
/** A proxy is the sandbox's own to choose. */
const PROXY = /^\s*(https?[-_])?(no)?proxy\s*=.*$/gim
const ADDRESS = /\bhttps?:\/\/([\w.-]+(?::\d+)?)/g
const NO_PROXY = ['NO_PROXY', 'no_proxy', 'NPM_CONFIG_NOPROXY', 'npm_config_noproxy']
const LOOPBACK = ['localhost', '127.0.0.1', '::1']

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8').replace(/^\ufeff/, '')
  } catch {
    return ''
  }
}

const withoutCredentials = (text: string) => text.replace(CREDENTIAL, '').replace(SIGN_IN, '').replace(PROXY, '')

const hostsIn = (text: string) =>
  [...text.replace(/^\s*[#;].*$/gm, '').matchAll(ADDRESS)].map(([, host = '']) => host.toLowerCase())

/**
 * A sandbox tells commands to bypass its proxy for loopback and private addresses, but the person's registry cannot be
 * reached that way from inside. Codex sets this after any setting of Thorp's, so the shell has to load the correction
 * when it starts.
 */
function throughProxy(hosts: string[], folder: string): { files: Variables; env: Variables } {
  const names = hosts.map((host) => host.replace(/:\d+$/, ''))
  if (!names.some((name) => /^(localhost|[\d.]+)$/.test(name))) return { files: {}, env: {} }
  const direct = LOOPBACK.filter((name) => !names.includes(name)).join(',')
  const settings = join(folder, 'settings')
  return {
    files: { 'settings/.zshenv': NO_PROXY.map((name) => `export ${name}=${direct}\n`).join('') },
    env: { NO_PROXY: direct, no_proxy: direct, ZDOTDIR: settings, BASH_ENV: join(settings, '.zshenv') },
  }
}

/** Go uses no proxy for a loopback address or `localhost`, whatever it is told. It knows that name only in lower case. */
const hiddenLoopback = (goProxy: string) => goProxy.replace(/\/\/(localhost|127\.0\.0\.1)(?=[:/,|]|$)/gm, '//LOCALHOST')

/** What a sandbox with this `folder` of its own needs for installs. `files` are to be written there. */
export function packageSetup(env: Variables, home: string, folder: string) {
  const config = env.XDG_CONFIG_HOME || join(home, '.config')
  const native = process.platform === 'darwin' ? join(home, 'Library/Application Support') : config
  const settings = (...paths: (string | undefined)[]) =>
    withoutCredentials(paths.map((path) => read(path ?? '')).find(Boolean) ?? '')
  const files = {
    'settings/npmrc': settings(env.NPM_CONFIG_USERCONFIG, env.npm_config_userconfig, join(home, '.npmrc')),
    'settings/pip.conf': settings(
      env.PIP_CONFIG_FILE,
      ...[native, config].map((it) => join(it, 'pip/pip.conf')),
      join(home, '.pip/pip.conf'),
    ),
    'settings/go': settings(env.GOENV, join(native, 'go/env')),
    'cargo/config.toml': settings(join(env.CARGO_HOME || join(home, '.cargo'), 'config.toml')),
  }
  // A copy of this one would take the place of a project's own settings.
  const uv = join(config, 'uv/uv.toml')
  const named = Object.entries(env)
    .filter(([name]) => NAMES_REGISTRY.test(name))
    .map(([name, value]) => [name, value.replace(SIGN_IN, '')] as const)
  const shared = ['/etc/pip.conf', '/etc/uv/uv.toml', uv].map((path) => settings(path))
  const configured = [...Object.values(files), ...shared, ...named.map(([, value]) => value)].flatMap(hostsIn)
  const cache = (name: string) => join(folder, 'cache', name)
  const browsers = join(home, '.cache/ms-playwright')
  const npm = {
    npm_config_userconfig: join(folder, 'settings/npmrc'),
    npm_config_cache: cache('npm'),
  }
  const goSettings = files['settings/go'].replace(/^GOPROXY=.*/gm, hiddenLoopback)
  const goProxy = hiddenLoopback(env.GOPROXY?.replace(SIGN_IN, '') ?? '')
  const hosts = [...configured, ...[goSettings, goProxy].flatMap(hostsIn)]
  const nearby = throughProxy(hosts, folder)
  return {
    files: { ...files, ...nearby.files, 'settings/go': goSettings },
    hosts: [...REGISTRIES, ...hosts],
    readable: settings(uv) === read(uv) ? [uv] : [],
    writable: [join(folder, 'cache'), join(folder, 'cargo')],
    env: {
      ...Object.fromEntries(named),
      ...(goProxy && { GOPROXY: goProxy }),
      ...nearby.env,
      ...npm,
      ...Object.fromEntries(Object.entries(npm).map(([name, value]) => [name.toUpperCase(), value])),
      XDG_CACHE_HOME: cache(''),
      XDG_STATE_HOME: cache('state'),
      PNPM_HOME: cache('pnpm-home'),
      COREPACK_HOME: cache('corepack'),
      YARN_CACHE_FOLDER: cache('yarn'),
      YARN_GLOBAL_FOLDER: cache('yarn-global'),
      BUN_INSTALL_CACHE_DIR: cache('bun'),
      DENO_DIR: cache('deno'),
      PIP_CONFIG_FILE: join(folder, 'settings/pip.conf'),
      PIP_CACHE_DIR: cache('pip'),
      UV_CACHE_DIR: cache('uv'),
      // On Linux the cache and the worktree are separate mounts, and uv warns of each link that fails.
      ...(process.platform === 'linux' && { UV_LINK_MODE: 'copy' }),
      CARGO_HOME: join(folder, 'cargo'),
      GOENV: join(folder, 'settings/go'),
      GOPATH: cache('go'),
      GOMODCACHE: cache('go/pkg/mod'),
      GOCACHE: cache('go-build'),
      GRADLE_USER_HOME: cache('gradle'),
      ...(!env.PLAYWRIGHT_BROWSERS_PATH && existsSync(browsers) && { PLAYWRIGHT_BROWSERS_PATH: browsers }),
    },
  }
}
