// Loaded into the server ahead of its own code. It answers questions about memory and the event loop on a socket.
if (process.argv.includes('serve')) {
  const path = process.env.BENCH_PROBE
  delete process.env.NODE_OPTIONS

  const cpuMs = () => Object.values(process.cpuUsage()).reduce((sum, value) => sum + value) / 1000
  let ticker
  let held

  /** The entries of all Maps and Sets. Looking for them collects garbage first. */
  function entries() {
    const session = new (require('node:inspector').Session)()
    session.connect()
    function post(method, params) {
      let answer
      session.post(method, params, (_, value) => (answer = value))
      return answer
    }
    const functionDeclaration =
      'function () { let n = 0; for (const one of this) try { n += one.size } catch {} return n }'
    const [maps, sets] = ['Map', 'Set'].map((name) => {
      const { result } = post('Runtime.evaluate', { expression: `${name}.prototype` })
      const { objects } = post('Runtime.queryObjects', { prototypeObjectId: result.objectId })
      return post('Runtime.callFunctionOn', { objectId: objects.objectId, functionDeclaration }).result.value
    })
    session.disconnect()
    return maps + sets
  }

  const answers = {
    memory: () => ({ entries: entries(), ...process.memoryUsage() }),
    watch() {
      let last = { at: performance.now(), cpu: cpuMs() }
      held = 0
      ticker = setInterval(() => {
        const now = { at: performance.now(), cpu: cpuMs() }
        // Time in which other programs had the cores is not Thorp's doing.
        held = Math.max(held, Math.min(now.at - last.at, now.cpu - last.cpu))
        last = now
      }, 2)
      return null
    },
    held() {
      clearInterval(ticker)
      return held
    },
  }

  require('node:fs').rmSync(path, { force: true })
  require('node:net')
    .createServer((socket) =>
      socket.once('data', (name) => setTimeout(() => socket.end(JSON.stringify(answers[name]())), 5)),
    )
    .listen(path)
    .unref()
}
