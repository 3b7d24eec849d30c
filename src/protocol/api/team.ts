import * as z from 'zod'
import { FolderCheck, FolderListing } from '../git.ts'
import { Host, Person } from '../model.ts'
import { id, label, path } from '../schemas.ts'
import { grantableRoles } from '../team.ts'
import { Device, Invitation, Membership, Recovery } from '../team-shapes.ts'
import { call, host, stopRuns } from './call.ts'

/** A person's name or id. */
const person = id

export const auth = {
  /** A link that signs one browser or one machine in as the caller: `PATH#signin=CODE`. It lasts ten minutes. */
  link: call(z.object({ url: z.string() })).input(z.object({ path: z.string().max(2000).default('/') })),
  /** Trades the code of a link or an invitation for a token, and needs none itself. `name` names the device. */
  redeem: call(z.object({ token: z.string() })).input(z.object({ code: id, name: label.default('Browser') })),
  /** Trades such a code for a machine's tokens. `previous` is the id that the machine had, to keep its agents. */
  join: call(Membership).input(
    z.object({ code: id, name: label, link: z.int(), version: label, previous: id.optional() }),
  ),
}

export const people = {
  /** Revoked people too, since their messages stay. */
  list: call(z.array(Person)),
  rename: call(Person).input(z.object({ name: label })),
  /**
   * A single-use link that lasts seven days. With `again` and the name of a member who has no machine, it signs them in
   * again: its use ends their other devices, and shuts their private channels until they are let back in.
   */
  invite: call(Invitation.extend({ url: z.string() })).input(
    z.object({ name: label, role: z.enum(grantableRoles).default('member'), again: z.boolean().default(false) }),
  ),
  invitations: call(z.array(Invitation)),
  withdraw: call(z.null()).input(z.object({ id })),
  setRole: call(Person).input(z.object({ person, role: z.enum(grantableRoles) })),
  /** Ends their devices, machines and agents at once, open connections included. Their messages stay. */
  revoke: call(Person).input(z.object({ person, stopRuns })),
  /** The caller's recovery code and the private channels that are shut to them. */
  recovery: call(Recovery),
  /** Replaces the caller's recovery code, which is shown this once. It opens only channels that are shut later. */
  createRecoveryCode: call(z.object({ code: z.string() })),
  /** Spends a recovery code to open the caller's private channels, and signs their other devices out. */
  recover: call(z.object({ opened: z.number() })).input(z.object({ code: z.string().max(200) })),
}

/** The caller's own. */
export const devices = {
  list: call(z.array(Device)),
  /** A personal API token, which is shown this once. */
  createToken: call(z.object({ id: z.string(), token: z.string() })).input(z.object({ name: label })),
  /** Without an id, signs out the device that calls. */
  revoke: call(z.null()).input(z.object({ id: id.optional() })),
}

export const hosts = {
  list: call(z.array(Host)),
  /** Looks for the CLIs on the caller's machine again. */
  detect: call(Host).input(z.object({ host }).default({})),
  /** Lists the folders in one, by default the home folder. A machine that has joined shows only what is approved. */
  listFolders: call(FolderListing).input(z.object({ path: path.optional(), host })),
  checkFolder: call(FolderCheck).input(z.object({ path, host })),
  /** Ends a machine at once, with its agents and the devices, invitations and machines that came from it. */
  revoke: call(z.null()).input(z.object({ host: id, stopRuns })),
}
