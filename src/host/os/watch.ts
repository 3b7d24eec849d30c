import { type FSWatcher, readdirSync, statSync, watch } from 'node:fs'
import { basename, dirname, join } from 'node:path'

/** For when the system has no watch left to give. */
const RETRY_MS = 2000
const POLL_MS = 2000

function identityOf(path: string): string {
  try {
    const { ino, birthtimeMs } = statSync(path)
    return `${ino}/${birthtimeMs}`
  } catch {
    return ''
  }
}

/** The path itself, or else its nearest ancestor that exists and the name in it that leads to the path. */
function nearest(path: string, child = ''): { at: string; child: string; identity: string } {
  const identity = identityOf(path)
  return identity || path === dirname(path) ? { at: path, child, identity } : nearest(dirname(path), basename(path))
}

/** A mark that changes with the content: for each entry of a folder, or for a file under the name ''. */
function stampsOf(path: string): Map<string, string> {
  try {
    const names = statSync(path).isDirectory() ? readdirSync(path) : ['']
    return new Map(
      names.map((name) => {
        const stats = statSync(join(path, name), { throwIfNoEntry: false })
        return [name, `${stats?.ino}/${stats?.size}/${stats?.ctimeMs}`]
      }),
    )
  } catch {
    return new Map()
  }
}

/**
 * On macOS all folder watches share one FSEvents stream. libuv rebuilds it whenever a watch opens or closes, and drops
 * the events of that moment. This finds such changes a little later.
 */
function poll(path: string, onChange: (name: string) => void): NodeJS.Timeout {
  let last = stampsOf(path)
  return setInterval(() => {
    const [before, now] = [last, stampsOf(path)]
    last = now
    for (const name of new Set([...before.keys(), ...now.keys()]))
      if (before.get(name) !== now.get(name)) onChange(name)
  }, POLL_MS)
}

/**
 * Watches a file, or a folder's own entries, also before it exists and after it has been replaced. It creates nothing.
 * `onChange` gets the name that changed, or '' when anything may have. Returns the function that stops it.
 */
export function watchPath(path: string, onChange: (name: string) => void): () => void {
  let watcher: FSWatcher | undefined
  let retry: NodeJS.Timeout | undefined

  function stop() {
    watcher?.close()
    clearTimeout(retry)
  }

  function again() {
    arm()
    onChange('')
  }

  function arm() {
    stop()
    const { at, child, identity } = nearest(path)
    const moved = () => nearest(path).identity !== identity
    try {
      watcher = watch(at, (type, name) => {
        if (name && child && name !== child && name !== basename(at)) return
        if ((child || type === 'rename') && moved()) again()
        else if (!child) onChange(name ?? '')
      }).on('error', again)
    } catch {
      retry = setTimeout(again, RETRY_MS)
    }
    if (moved()) arm()
  }

  const polling = process.platform === 'linux' ? undefined : poll(path, onChange)
  arm()
  return () => {
    clearInterval(polling)
    stop()
  }
}
