// Loaded into the server ahead of its own code. It answers questions about memory and the event loop on a socket.
const { rmSync, writeFileSync } = require('node:fs')

const { BENCH_PROBE: socketPath, BENCH_PROFILES: profiles } = process.env

/** Within one process the inspector answers at once. */
function inspect() {
  const session = new (require('node:inspector').Session)()
  session.connect()
  function post(method, params) {
    let answer
    session.post(method, params, (_, value) => (answer = value))
    return answer
  }
  return { post, close: () => session.disconnect() }
}

/** The entries of all Maps and Sets. Looking for them collects garbage first. */
function entries() {
  const { post, close } = inspect()
  const functionDeclaration =
    'function () { let n = 0; for (const one of this) try { n += one.size } catch {} return n }'
  const [maps, sets] = ['Map', 'Set'].map((name) => {
    const { result } = post('Runtime.evaluate', { expression: `${name}.prototype` })
    const { objects } = post('Runtime.queryObjects', { prototypeObjectId: result.objectId })
    return post('Runtime.callFunctionOn', { objectId: objects.objectId, functionDeclaration }).result.value
  })
  close()
  return maps + sets
}

function startProfile() {
  const { post, close } = inspect()
  post('Profiler.enable')
  post('Profiler.start')
  return () => {
    writeFileSync(`${profiles}/${Date.now()}.cpuprofile`, JSON.stringify(post('Profiler.stop').profile))
    close()
  }
}

const clocks = () => ({ wall: performance.now(), cpu: (process.cpuUsage().user + process.cpuUsage().system) / 1000 })

/** Gives the function that ends the watch and says the longest hold. */
function watchLoop() {
  const endProfile = profiles && startProfile()
  let [last, held] = [clocks(), 0]
  const ticker = setInterval(() => {
    const now = clocks()
    // Time in which other programs had the cores is not Thorp's doing.
    held = Math.max(held, Math.min(now.wall - last.wall, now.cpu - last.cpu))
    last = now
  }, 2)
  return () => {
    clearInterval(ticker)
    if (endProfile) endProfile()
    return held
  }
}

const answers = {
  memory: () => ({ entries: entries(), ...process.memoryUsage() }),
  watch() {
    answers.held = watchLoop()
    return null
  },
}

if (process.argv.includes('serve')) {
  delete process.env.NODE_OPTIONS
  rmSync(socketPath, { force: true })
  // The pause lets the ticker see the last hold.
  const answer = (socket) =>
    socket.once('data', (name) => setTimeout(() => socket.end(JSON.stringify(answers[name]())), 5))
  require('node:net').createServer(answer).listen(socketPath).unref()
}
