import { startStandIn } from './stand-in.ts'

/** A stand-in for GitHub Enterprise Server, held to GitHub's OpenAPI description. */
export async function startGithub() {
  const server = await startStandIn({ program: 'github-server.js', prefix: 'api/v3', owner: 'tester' })
  const pulls = (name) => `repos/tester/${name}/pulls`
  return {
    ...server,
    listPulls: (name) => server.api('GET', `${pulls(name)}?state=all`),
    closePull: (name, number) => server.api('PATCH', `${pulls(name)}/${number}`, { state: 'closed' }),
    mergePull: (name, number) => server.api('PUT', `${pulls(name)}/${number}/merge`, { merge_method: 'squash' }),
  }
}
