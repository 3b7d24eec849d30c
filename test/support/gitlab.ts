import { startStandIn } from './stand-in.ts'

/** A stand-in for a self-hosted GitLab, whose projects lie in a group within a group. */
export async function startGitlab() {
  const owner = 'team/tools'
  const server = await startStandIn({ program: 'gitlab-server.js', prefix: 'api/v4', owner })
  const requests = (name) => `projects/${encodeURIComponent(`${owner}/${name}`)}/merge_requests`
  return {
    ...server,
    /** In the words of the other forges. */
    listPulls: async (name) =>
      (await server.api('GET', `${requests(name)}?state=all`)).map((request) => ({
        title: request.title,
        body: request.description,
        html_url: request.web_url,
        head: { ref: request.source_branch },
        base: { ref: request.target_branch },
      })),
    closePull: (name, iid) => server.api('PUT', `${requests(name)}/${iid}`, { state_event: 'close' }),
    mergePull: (name, iid) => server.api('PUT', `${requests(name)}/${iid}/merge`, { squash: true }),
  }
}
