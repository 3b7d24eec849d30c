/** What the launcher prints each second: before the app listens, and from then on. */
export const BEATS = { starting: '\u0001', running: '\u0002' }

/**
 * A Node script that runs in the sandbox and starts the dev command there. On Linux the sandbox has its own loopback,
 * so the script accepts connections on the listening socket that is its standard input, and forwards each to the app.
 * It exits when nobody reads its heartbeats, so that an app does not outlive a Thorp that was killed.
 */
export const LAUNCHER = `
const net = require('node:net')
const [command, forwards] = process.argv.slice(1)
const app = require('node:child_process').spawn('sh', ['-c', command], { stdio: ['pipe', 1, 2] })
app.on('exit', (code) => process.exit(code ?? 1))
process.stdout.on('error', () => process.kill(0, 'SIGKILL'))
let host
const dial = (host) => net.connect({ host, port: Number(process.env.PORT), allowHalfOpen: true })
const beat = () => process.stdout.write(host ? ${JSON.stringify(BEATS.running)} : ${JSON.stringify(BEATS.starting)})
beat()
setInterval(beat, 1000)
const probing = setInterval(() => {
  for (const address of ['127.0.0.1', '::1']) {
    const probe = dial(address).on('error', () => {}).on('connect', () => {
      host ??= address
      probe.destroy()
      clearInterval(probing)
      beat()
    })
  }
}, 200)
if (forwards) {
  net.createServer({ allowHalfOpen: true }, (outer) => {
    const inner = dial(host ?? '127.0.0.1')
    outer.on('error', () => inner.destroy()).pipe(inner.on('error', () => outer.destroy())).pipe(outer)
  }).listen({ fd: 0 })
}
`
