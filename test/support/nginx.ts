import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import which from 'which'
import { freePort, scratch, writeFiles } from './scratch.ts'

const binary = which.sync('nginx', { path: `${process.env.PATH}:/usr/sbin`, nothrow: true })

export const nginxMissing = !binary && process.env.CI !== 'true'

/** A real nginx on loopback, in front of `upstream`. It keeps its default limit of 1 MB for a body. */
export async function startNginx(upstream) {
  const { dir, remove } = scratch()
  const port = await freePort()
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`)
  writeFiles(dir, {
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; ${folders.join(' ')}
        server {
          listen 127.0.0.1:${port};
          location / {
            proxy_pass ${upstream};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
          }
        }
      }`,
  })
  const args = ['-p', dir, '-c', 'nginx.conf', '-e', 'stderr']
  const server = spawn(binary, args, { env: {}, stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(server, 'exit')
  let log = ''
  server.stderr.on('data', (text) => (log += text))
  const url = `http://127.0.0.1:${port}`
  while (!(await fetch(url, { method: 'HEAD' }).catch(() => null))) {
    if (server.exitCode !== null) throw new Error(`nginx did not start:\n${log}`)
    await setTimeout(50)
  }
  return {
    url,
    async close() {
      server.kill()
      await exited
      remove()
    },
  }
}
