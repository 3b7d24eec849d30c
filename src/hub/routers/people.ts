import { errorOf, ProblemError, toProblem } from '../../protocol/problem.ts'
import { versionProblem } from '../../protocol/wire.ts'
import { authorize } from '../access.ts'
import { accept, dropInvitationsOf, invite, listInvitations, withdraw } from '../people/invitations.ts'
import { issueLink, redeemLink } from '../people/links.ts'
import { refuseAgents } from '../people/not-an-agent.ts'
import { createRecoveryCode, recover, recoveryOf } from '../people/recovery.ts'
import { revokePerson } from '../people/revoke.ts'
import { warnOfLink } from '../push/notify.ts'
import { addDevice, callerOrigins, listDevices, revokeDevices } from '../records/devices.ts'
import { enrolHost } from '../records/hosts.ts'
import { changePerson, findPerson, getPerson, listPeople } from '../records/people.ts'
import type { Tx } from '../store/store.ts'
import { api, publicApi, type Server } from './api.ts'

/** Only the path is taken, so the link can never point at another site. */
function linkTo({ publicUrl }: Server, path: string, code: string): string {
  const url = new URL(`${publicUrl}/${path.replace(/^[/\\]+/, '')}`)
  url.hash = `signin=${code}`
  return url.href
}

/** Calls that hand out access. */
const byHand = api.use(async ({ context, next }) => {
  await refuseAgents(context)
  return next()
})

/** Only a wrong code is counted or refused, so nobody's attempts can lock another out. */
const byCode = publicApi.use(async ({ context, next }) => {
  try {
    return await next()
  } catch (error) {
    if (toProblem(error).code === 'linkExpired') context.hub.rates.count('wrongCodes')
    throw error
  }
})

/** Uses up the code of a sign-in link or an invitation. */
const admit = async (tx: Tx, code: string) => (await redeemLink(tx, code)) ?? accept(tx, code)

export const auth = {
  link: byHand.auth.link.handler(async ({ input, context: { hub, server, me } }) => ({
    url: linkTo(server, input.path, await issueLink(hub.store, me)),
  })),

  redeem: byCode.auth.redeem.handler(({ input: { code, name }, context: { hub } }) =>
    hub.store.write(async (tx) => {
      const { token } = await addDevice(tx, { ...(await admit(tx, code)), kind: 'browser', name })
      return { token }
    }),
  ),

  join: byCode.auth.join.handler(({ input, context: { hub, server } }) => {
    const problem = versionProblem(server.version, input)
    if (problem) throw errorOf(problem)
    return hub.store.write(async (tx) => {
      const admission = await admit(tx, input.code)
      const { id: personId, name } = await getPerson(tx.db, admission.personId)
      const { id: hostId, name: hostName } = await enrolHost(tx, admission, input)
      const origins = [...new Set([...admission.origins, hostId])]
      await revokeDevices(tx, personId, (device) => device.hostId === hostId)
      const tokenFor = async (kind: 'host' | 'token') =>
        (await addDevice(tx, { personId, hostId, origins, kind, name: hostName })).token
      return { hostId, personId, name, hostToken: await tokenFor('host'), token: await tokenFor('token') }
    })
  }),
}

export const people = {
  list: api.people.list.handler(({ context: { hub } }) => listPeople(hub.store.db)),

  rename: api.people.rename.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => changePerson(tx, me.id, input)),
  ),

  invite: byHand.people.invite.handler(async ({ input, context: { hub, server, me } }) => {
    const { invitation, code, personId } = await hub.store.write((tx) => invite(tx, me, input))
    if (personId) await warnOfLink(hub, server.publicUrl, personId, invitation)
    return { ...invitation, url: linkTo(server, '/invite', code) }
  }),

  invitations: api.people.invitations.handler(({ context: { hub, me } }) => {
    authorize(me, { to: 'oversee', role: 'member' })
    return listInvitations(hub.store.db, hub.clock.now())
  }),

  withdraw: api.people.withdraw.handler(async ({ input, context: { hub, me } }) => {
    await hub.store.write((tx) => withdraw(tx, me, input.id))
    return null
  }),

  setRole: api.people.setRole.handler(({ input: { person, role }, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const before = await findPerson(tx.db, person)
      for (const either of [before.role, role]) authorize(me, { to: 'oversee', role: either })
      await dropInvitationsOf(tx, before.id)
      return changePerson(tx, before.id, { role })
    }),
  ),

  revoke: api.people.revoke.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { id, role } = await findPerson(tx.db, input.person)
      authorize(me, { to: 'oversee', role })
      return revokePerson(hub, tx, id, { heir: me.id, confirmed: input.stopRuns })
    }),
  ),

  recovery: api.people.recovery.handler(({ context: { hub, me } }) => recoveryOf(hub.store.db, me.id)),

  createRecoveryCode: byHand.people.createRecoveryCode.handler(async ({ context: { hub, me } }) => ({
    code: await hub.store.write((tx) => createRecoveryCode(tx, me.id)),
  })),

  recover: api.people.recover.handler(async ({ input, context: { hub, me } }) => ({
    opened: await hub.store.write((tx) => recover(tx, me, input.code)),
  })),
}

export const devices = {
  list: api.devices.list.handler(({ context: { hub, me } }) => listDevices(hub.store.db, me)),

  createToken: byHand.devices.createToken.handler(({ input: { name }, context: { hub, me } }) =>
    hub.store.write(async (tx) =>
      addDevice(tx, { personId: me.id, origins: await callerOrigins(tx.db, me), kind: 'token', name }),
    ),
  ),

  revoke: api.devices.revoke.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const id = input.id ?? me.deviceId ?? ''
      const device = (await listDevices(tx.db, me)).find((device) => device.id === id)
      if (!device) throw new ProblemError('noSuchDevice', { id })
      // Revoking only this token would leave the machine connected and its agents working.
      if (device.hostId) throw new ProblemError('machineToken', { name: device.name, id: device.hostId })
      await revokeDevices(tx, me.id, (device) => device.id === id)
      return null
    }),
  ),
}
