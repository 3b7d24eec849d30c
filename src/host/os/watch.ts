import { type FSWatcher, statSync, watch } from 'node:fs'
import { basename, dirname } from 'node:path'

/** For when the system has no watch left to give. */
const RETRY_MS = 2000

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

  arm()
  return stop
}
