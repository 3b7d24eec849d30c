import { connect } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { startThorp } from '../test/support/thorp.ts'

const PROBE = fileURLToPath(new URL('probe.cjs', import.meta.url))

/** A Thorp that can be asked about its heap and its event loop. */
export async function startProbed({ before = (_machine) => {}, ...options } = {}) {
  const thorp = await startThorp({
    ...options,
    before(machine) {
      const NODE_OPTIONS = `--require ${JSON.stringify(PROBE)}`
      Object.assign(machine.env, {
        NODE_OPTIONS,
        BENCH_PROFILES: process.env.BENCH_PROFILES,
        BENCH_PROBE: join(machine.dir, 'probe.sock'),
      })
      return before(machine)
    },
  })
  function ask(name) {
    const socket = connect(thorp.env.BENCH_PROBE)
    socket.write(name)
    return json(socket)
  }
  return Object.assign(thorp, {
    memory: () => ask('memory'),
    /** How long the work takes, and the longest that the server's event loop is held meanwhile. */
    async watch(work) {
      await ask('watch')
      const start = performance.now()
      await work()
      return { ms: performance.now() - start, held: await ask('held') }
    },
  })
}
