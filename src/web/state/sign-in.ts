import { type Api, createApi } from '../../protocol/client.ts'
import { INVITE_PATH } from '../addresses.ts'
import { fetchFromHub } from './reach.ts'

export const TOKEN_KEY = 'thorp.token'
const PERSON_KEY = 'thorp.person'

export const storedToken = () => localStorage.getItem(TOKEN_KEY)

export const apiWith = (token: () => string | null, signal?: () => AbortSignal) =>
  createApi(async (path, body) => {
    const bearer = token()
    const headers = { 'content-type': 'application/json', ...(bearer && { authorization: `Bearer ${bearer}` }) }
    return fetchFromHub(path, { method: 'POST', headers, body, signal: signal?.() }, (response) => response.text())
  })

export const signInCode = () => new URLSearchParams(location.hash.slice(1)).get('signin')

/** A browser's user agent also names the browsers that it derives from, so the order matters. */
const BROWSERS = { Edge: /Edg/, Opera: /OPR/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ }
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac/,
  Linux: /Linux/,
}

/** Such as "Firefox · Linux", which reads the same in every language. */
const deviceName = () =>
  [BROWSERS, SYSTEMS]
    .flatMap((names) => Object.entries(names).find(([, mark]) => mark.test(navigator.userAgent))?.[0] ?? [])
    .join(' · ') || undefined

export const redeem = async (api: Api, code: string) => (await api.auth.redeem({ code, name: deviceName() })).token

/** A link that would sign this browser in as somebody else. */
export interface Takeover {
  token(): Promise<string>
  decline(): Promise<unknown>
}

/**
 * What a link does in a browser that is already signed in. An invitation is left unused, for the person it was meant
 * for. The person's own link is used up without adding another device.
 */
export async function weighLink(api: Api, code: string, path: string): Promise<Takeover | null> {
  if (path === INVITE_PATH) return { token: () => redeem(api, code), decline: async () => {} }
  const token = await redeem(api, code)
  const linked = apiWith(() => token)
  const decline = () => linked.devices.revoke({})
  const [ours, theirs] = await Promise.all([api.devices.list(), linked.devices.list()])
  if (!ours.some(({ id }) => theirs.some((device) => device.id === id))) return { token: async () => token, decline }
  await decline()
  return null
}

/** What one person left unsent is never shown to, or sent as, the next to sign in here. */
export function forgetOtherPerson(personId: string) {
  const before = localStorage.getItem(PERSON_KEY)
  localStorage.setItem(PERSON_KEY, personId)
  if (!before || before === personId) return
  for (const key of Object.keys(localStorage))
    if (/^thorp\.(draft|edit|files|comments|outbox)\./.test(key)) localStorage.removeItem(key)
}
