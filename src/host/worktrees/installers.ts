// What Thorp knows of package managers: which part of an install depends on nothing but its manifests and lock files.
import { basename, dirname, join } from 'node:path'
import { join as commandLine } from 'shlex'

/** A folder that has an install's inputs, and none of the project's sources. Paths are from where the install runs. */
interface InputFolder {
  inputs: string[]
  /** '' for a file that is not there. */
  read(path: string): string
  /** Throws if the script fails, and gives the end of what it printed. */
  run(script: string): Promise<string>
}

interface Installer {
  /** Its part of a setup command, with only such options as leave the result in its usual folders. */
  pattern: string
  /** It is recognised only where this file is committed. */
  lockFile?: string
  /** The files of a repository that it may read. */
  inputs: RegExp
  /** The programs that it runs on, and the person's settings for them, from the home folder. */
  programs: string[]
  settings: string[]
  /** Whether the same inputs may give newer packages tomorrow. */
  floats?: boolean
  /**
   * Installs without running any of the project's code, and gives the commands that each worktree must still run.
   * Null if a copy of the result is not certain to be right.
   */
  install(place: InputFolder, command: string): Promise<string[] | null>
}

const VERSIONS = String.raw`\.nvmrc|\.(node|python)-version|\.tool-versions|\.?mise\.toml`
const named = (...names: string[]) => new RegExp(`(^|/)(${[...names, VERSIONS].join('|')})$`)
const options = (...names: string[]) => `( +--(${names.join('|')}))*`

/** Packages whose install scripts look only at the package itself. Any other may read the project, as Prisma's does. */
const SELF_CONTAINED = new Set([
  ...['esbuild', 'fsevents', 'sharp', 'workerd', 'unrs-resolver', 'core-js', 'core-js-pure', 'es5-ext', 'bcrypt'],
  ...['@swc/core', '@parcel/watcher', '@tailwindcss/oxide', '@biomejs/biome', '@photostructure/sqlite'],
  ...['bufferutil', 'utf-8-validate', 'msgpackr-extract', 'lmdb'],
])

/** In the order of an install. `npm run` of the middle one runs those beside it too. */
const LIFECYCLE = [
  ['preinstall', 'install', 'postinstall'],
  ['', 'prepublish', ''],
  ['preprepare', 'prepare', 'postprepare'],
]

interface Manifest {
  name?: string
  bin?: unknown
  scripts?: Record<string, string>
}

function manifestIn({ read }: InputFolder, folder: string): Manifest {
  try {
    return JSON.parse(read(join(folder, 'package.json')).replace(/^\ufeff/, '')) ?? {}
  } catch {
    // A test's fixture may be broken on purpose.
    return {}
  }
}

const lifecycleOf = ({ scripts = {} }: Manifest): string[] =>
  LIFECYCLE.flatMap((names) => (scripts[names[1] ?? ''] ? (names[1] ?? []) : names.filter((name) => scripts[name])))

/** A person who has turned scripts off must not get them by another command. */
const runsScripts = async (place: InputFolder, program: string, command: string) =>
  !command.includes('--ignore-scripts') && !/^true$/m.test(await place.run(`${program} config get ignore-scripts`))

const NODE_INPUTS = String.raw`package\.json|\.npmrc|binding\.gyp|[^/]+\.(tgz|patch)`
const NODE_OPTIONS = ['offline', 'prefer-offline', 'ignore-scripts', 'silent', String.raw`loglevel=\w+`]

type LockedPackages = Record<string, { resolved?: string; link?: boolean; hasInstallScript?: boolean }>

const npm: Installer = {
  pattern: `npm +(ci|install|i)${options(...NODE_OPTIONS, 'no-(audit|fund|progress)', 'legacy-peer-deps', 'include=dev')}`,
  lockFile: 'package-lock.json',
  inputs: named(NODE_INPUTS, String.raw`package-lock\.json|npm-shrinkwrap\.json`),
  programs: ['node', 'npm'],
  settings: ['.npmrc'],
  async install(place, command) {
    const { packages } = JSON.parse(place.read('package-lock.json')) as { packages?: LockedPackages }
    const own = manifestIn(place, '.')
    if (!packages || own.scripts?.dependencies || place.read('binding.gyp') || place.read('npm-shrinkwrap.json'))
      return null
    const locked = Object.entries(packages).filter(([path]) => path.includes('node_modules/'))
    // A package from git, or a copy of a folder, is built from sources.
    if (locked.some(([, { link, resolved }]) => !link && resolved && !/^(https?:|file:.*\.tgz$)/.test(resolved)))
      return null

    // Where `npm install` would change the lock file, this fails.
    const clean = command.replace(/^npm +\w+/, 'npm ci')
    await place.run(`${clean} --ignore-scripts`)
    const namesOf = (entries: typeof locked) => [
      ...new Set(entries.map(([path]) => path.replace(/.*node_modules\//, ''))),
    ]
    const isBuilt = (folder: string) => {
      const manifest = manifestIn(place, folder)
      return manifest.bin || lifecycleOf(manifest).length > 0 || place.read(join(folder, 'binding.gyp'))
    }
    const workspaces = namesOf(locked.filter(([, { link, resolved = '' }]) => link && isBuilt(resolved)))
    const scripted = namesOf(locked.filter(([path, it]) => it.hasInstallScript && manifestIn(place, path).name))
    const lifecycle = lifecycleOf(own)
    if (workspaces.length + scripted.length + lifecycle.length === 0) return []

    const rebuild = (names: string[]) => (names.length > 0 ? [commandLine(['npm', 'rebuild', ...names])] : [])
    // That still links the programs of the workspaces.
    if (!(await runsScripts(place, 'npm', command))) return rebuild(workspaces).map((it) => `${it} --ignore-scripts`)
    for (const script of rebuild(scripted.filter((name) => SELF_CONTAINED.has(name)))) await place.run(script)
    const scripts = [
      ...rebuild([...scripted.filter((name) => !SELF_CONTAINED.has(name)), ...workspaces]),
      ...lifecycle.map((name) => `npm run ${name}`),
    ]
    // After a failure the whole install decides, since it forgives that of an optional package.
    return scripts.length > 0 ? [`${scripts.join(' && ')} || ${clean}`] : []
  },
}

const pnpm: Installer = {
  pattern: `pnpm +(install|i)${options(...NODE_OPTIONS, 'frozen-lockfile')}`,
  lockFile: 'pnpm-lock.yaml',
  inputs: named(NODE_INPUTS, String.raw`package\.(yaml|json5)|pnpm-(lock|workspace)\.yaml|\.pnpmfile\.[cm]js`),
  programs: ['node', 'pnpm'],
  settings: [
    '.npmrc',
    ...['.config', 'Library/Preferences'].flatMap((it) => [`${it}/pnpm/rc`, `${it}/pnpm/config.yaml`]),
  ],
  async install(place, command) {
    const lock = place.read('pnpm-lock.yaml')
    const folders = place.inputs.filter((path) => basename(path) === 'package.json').map(dirname)
    const manifests = folders.map((folder) => manifestIn(place, folder))
    const linked = Array.from(lock.matchAll(/([^\s']+)'?:\s+specifier: .*\s+version: link:/g), ([, name]) => name)
    const needsSources =
      /type: (directory|git)|gitHosted|codeload\.github\.com/.test(lock) ||
      place.inputs.some((path) => /(binding\.gyp|package\.(yaml|json5))$/.test(path)) ||
      manifests.some(({ name, bin, scripts }) => scripts?.['pnpm:devPreinstall'] || (bin && linked.includes(name)))
    if (needsSources) return null

    await place.run(
      `${command.replace(/ +--(frozen-lockfile|ignore-scripts)/g, '')} --frozen-lockfile --ignore-scripts`,
    )
    const listed = /pendingBuilds"?:((\s*\[[^\]]*\])|(\s+- .*)+)/.exec(place.read('node_modules/.modules.yaml'))?.[1]
    if (listed === undefined) return null
    const scripted = Array.from(listed.matchAll(/(@?[\w.-][\w./-]*)@/g), ([, name = '']) => name)
    const hasOwnScripts = manifests.some((manifest) => lifecycleOf(manifest).length > 0)
    if ((scripted.length === 0 && !hasOwnScripts) || !(await runsScripts(place, 'pnpm', command))) return []
    const rebuild = `pnpm rebuild --pending${/^packages:/m.test(place.read('pnpm-workspace.yaml')) ? ' -r' : ''}`
    if (hasOwnScripts || scripted.some((name) => !SELF_CONTAINED.has(name))) return [rebuild]
    await place.run(rebuild)
    return []
  },
}

const PYTHON_PACKAGES = String.raw`[^/]+\.(whl|tar\.gz)`
const PYTHON_SETTINGS = ['.pyenv/version', '.config/uv/uv.toml', '.config/pip/pip.conf', '.pip/pip.conf']

const uv: Installer = {
  pattern: `uv +sync${options('frozen|locked|offline|quiet|(no-)?dev|all-(extras|groups|packages)', String.raw`(extra|group)[ =][\w-]+`)}`,
  lockFile: 'uv.lock',
  inputs: named(String.raw`pyproject\.toml|uv\.(lock|toml)`, PYTHON_PACKAGES),
  programs: ['uv', 'python3'],
  settings: PYTHON_SETTINGS,
  async install(place, command) {
    if (!/source = \{ (editable|directory) /.test(place.read('uv.lock'))) return place.run(command).then(() => [])
    await place.run(`${command.replace(/ +--(locked|frozen)/g, '')} --frozen --no-install-local`)
    // It adds the project's own packages, and leaves the rest as they are.
    return [command]
  },
}

const REQUIREMENTS = String.raw`[^/]*(requirements|constraints)[^/]*(/[^/]+)?\.(txt|in)`
const PIP_INSTALL = String.raw`\k<venv>/bin/(pip3?|python3? +-m +pip) +install( +(-[qU]|--(quiet|upgrade|no-index|no-deps|require-hashes)|-r +\w[\w./-]*|\w[\w=.-]*))+`
/** A requirement that is a folder, or lies outside the repository, is built from sources that may change. */
const LOCAL_REQUIREMENT = /^\s*(-e|--editable|[./~$]|-[rc]\s*(\/|\.\.))|file:/m

const pip: Installer = {
  pattern: String.raw`python[\d.]* +-m +venv +(?<venv>\.?\w+)( *&& *${PIP_INSTALL}(?= *(&&|[;)\n]|$)))+`,
  inputs: named(REQUIREMENTS, PYTHON_PACKAGES),
  programs: ['python3', 'python'],
  settings: PYTHON_SETTINGS,
  floats: true,
  async install(place, command) {
    if (place.inputs.some((path) => /\.(txt|in)$/.test(path) && LOCAL_REQUIREMENT.test(place.read(path)))) return null
    await place.run(command)
    return []
  },
}

const TOP = '"$(git rev-parse --show-toplevel)"'
const CHANGE_FOLDER = String.raw`(\(? *cd +(?<folder>"\$\(git rev-parse --show-toplevel\)"|\w[\w./-]*) *&& *)?`

/** The install that a setup command begins with. After any other step, that step could have changed its inputs. */
export function findInstall(typed: string, subfolder: string) {
  const setup = typed.replaceAll('\r\n', '\n')
  for (const installer of [npm, pnpm, uv, pip]) {
    const start = new RegExp(`^(?<before>${CHANGE_FOLDER})(?<command>${installer.pattern})(?= *(&&|[;)\\n]|$))`)
    const { before = '', command, folder = '' } = start.exec(setup)?.groups ?? {}
    if (!command || folder.includes('..')) continue
    const after = setup.slice(before.length + command.length)
    return {
      installer,
      command,
      /** Where it runs, from the top of the repository. */
      folder: folder === TOP ? '.' : join(subfolder, folder),
      /** The setup command, with these commands in the install's place. '' if that leaves nothing to run. */
      withOnly(commands: string[]): string {
        if (commands.length === 0) return /^[\s;)]*$/.test(after) ? '' : `${before}:${after}`
        return `${before}{ ${commands.join(' && ')}; }${after}`
      },
    }
  }
  return undefined
}

export type Install = NonNullable<ReturnType<typeof findInstall>>
