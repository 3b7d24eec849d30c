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
  /**
   * Exchanges the code of a sign-in link or an invitation for a token. This call needs no token. `name` names the
   * device.
   */
  redeem: call(z.object({ token: z.string() })).input(z.object({ code: id, name: label.default('Browser') })),
  /**
   * Exchanges the code of a sign-in link or an invitation for a machine's tokens. To keep a machine's agents, give its
   * former id as `previous`.
   */
  join: call(Membership).input(
    z.object({ code: id, name: label, link: z.int(), version: label, previous: id.optional() }),
  ),
}

export const people = {
  /** Includes revoked people, since their messages stay. */
  list: call(z.array(Person)),
  rename: call(Person).input(z.object({ name: label })),
  /**
   * Makes a single-use link that lasts seven days. With `again` and the name of a member who has no machine, the link
   * signs that member in again. Using it signs out their other devices, and locks them out of their private channels
   * until they are let back in.
   */
  invite: call(Invitation.extend({ url: z.string() })).input(
    z.object({ name: label, role: z.enum(grantableRoles).default('member'), again: z.boolean().default(false) }),
  ),
  invitations: call(z.array(Invitation)),
  withdraw: call(z.null()).input(z.object({ id })),
  setRole: call(Person).input(z.object({ person, role: z.enum(grantableRoles) })),
  /**
   * Revokes a person with their devices, machines and agents, and closes their open connections. Their messages stay.
   */
  revoke: call(Person).input(z.object({ person, stopRuns })),
  /** Whether the caller has a recovery code, and the private channels that they are locked out of. */
  recovery: call(Recovery),
  /**
   * Replaces the caller's recovery code, and shows the new one only this once. It works only for lockouts that happen
   * later.
   */
  createRecoveryCode: call(z.object({ code: z.string() })),
  /** Uses up a recovery code to get back into the caller's private channels, and signs out their other devices. */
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
  /**
   * Lists the subfolders of a folder, by default the home folder. A machine that has joined a team shows only approved
   * folders.
   */
  listFolders: call(FolderListing).input(z.object({ path: path.optional(), host })),
  checkFolder: call(FolderCheck).input(z.object({ path, host })),
  /** Revokes a machine at once, with its agents and every device, invitation and machine that was signed in from it. */
  revoke: call(z.null()).input(z.object({ host: id, stopRuns })),
}
