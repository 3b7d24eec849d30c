import { api, publicApi } from '../api.ts'
import { refuseAgents } from './not-an-agent.ts'
import { renamePerson } from './people.ts'

export const auth = {
  link: api.auth.link.handler(async ({ input, context: { hub, server, me, port } }) => {
    await refuseAgents({ hub, port })
    // Only the path is taken, so the link can never point at another site.
    const url = new URL(`${server.url}/${input.path.replace(/^[/\\]+/, '')}`)
    url.hash = `signin=${hub.signIn.issueCode(me.id)}`
    return { url: url.href }
  }),

  redeem: publicApi.auth.redeem.handler(async ({ input, context: { hub } }) => ({
    token: await hub.signIn.redeem(input.code),
  })),
}

export const people = {
  rename: api.people.rename.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => renamePerson(tx, me.id, input.name)),
  ),
}
