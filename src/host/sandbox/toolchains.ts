import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { foldersOf, type Variables } from '../environment/variables.ts'
import { realOf } from '../os/paths.ts'

/** Where version managers and installers keep programs, in the home folder. None of these holds a sign-in. */
const IN_HOME = [
  ...['.nvm', '.fnm', '.volta', '.nodenv', '.bun/bin', '.deno/bin', '.npm-global', '.yarn/releases'],
  ...['.pyenv', '.local/pipx', '.rbenv', '.rvm', '.rustup', '.cargo/bin', '.goenv', 'sdk', '.sdkman/candidates'],
  ...['.asdf', '.tool-versions', '.nix-profile', '.linuxbrew', '.local/lib'],
  ...['fnm', 'mise', 'pnpm', 'pipx', 'uv/python', 'uv/tools'].map((name) => `.local/share/${name}`),
  ...['Library/pnpm', 'Library/Application Support/fnm', '.cache/ms-playwright', 'Library/Caches/ms-playwright'],
]

const NAMED_BY = [
  ...['NVM_DIR', 'FNM_DIR', 'VOLTA_HOME', 'PNPM_HOME', 'PYENV_ROOT', 'RUSTUP_HOME', 'GOROOT', 'JAVA_HOME'],
  ...['ASDF_DATA_DIR', 'MISE_DATA_DIR', 'VIRTUAL_ENV', 'CONDA_PREFIX', 'PLAYWRIGHT_BROWSERS_PATH'],
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE', 'PIP_CERT'],
]

/** A folder of programs with what they load. Its parent can hold anything, as `~/.local` and `~/.cargo` do. */
const withLibraries = (folder: string) =>
  basename(folder) === 'bin'
    ? ['bin', 'lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'].map((name) => join(dirname(folder), name))
    : [folder]

/** All that a program needs to start again: one from npm loads the packages beside its own. */
export function installationOf(program: string): string {
  const real = realOf(program)
  return /^.*?\/node_modules(?=\/)/.exec(real)?.[0] ?? real
}

/** Go builds its standard library from the sources that it was unpacked with, wherever a link to it lies. */
const goRootsOf = (onPath: string[]) =>
  onPath
    .map((folder) => join(realOf(join(folder, 'go')), '../..'))
    .filter((root) => existsSync(join(root, 'src/runtime/runtime.go')))

/** Where the person's compilers, interpreters and package managers may be. */
export function toolchainsOf(env: Variables, home: string): string[] {
  const onPath = foldersOf(env.PATH)
  return [
    ...IN_HOME.map((name) => join(home, name)),
    ...NAMED_BY.flatMap((name) => foldersOf(env[name])),
    ...goRootsOf(onPath),
    ...[...onPath, ...onPath.map(realOf), dirname(process.execPath)].flatMap(withLibraries),
  ]
}
