import { initialSession } from '../../src/protocol/session-state.ts'

const NAMES =
  'Bramble Pip @claude Juniper Moss Clover @codex Fennel Tansy Wren Sorrel Nutmeg Hazel Burdock Quince'.split(' ')
const PROJECTS = 'lantern website billing-api field-notes mobile docs search infra design-kit importer'.split(' ')
const TASKS = [
  'Retry failed uploads',
  'Fix the login redirect',
  'Cover backoff with tests',
  'Add dark mode',
  'Update the changelog',
  'Speed up search',
  'Upgrade to React 19',
  'Review the refunds',
  'Tidy the docs',
  'Migrate invoices to the new schema',
  'Find the flaky test',
]
const STATUSES =
  'working working needs-help working resting error working resting working needs-help done unknown working'.split(' ')

const numbered = (names, i) => names[i % names.length] + (i < names.length ? '' : Math.floor(i / names.length) + 1)

/** A made-up village. `status` gives all its buddies the same one. */
export function makeCast(count, { status = undefined, projectCount = Math.ceil(count ** 0.6 * 0.85) } = {}) {
  const spaces = ['Work', 'Side projects', 'Open source']
    .slice(0, projectCount < 4 ? 0 : projectCount < 8 ? 2 : 3)
    .map((name, i) => ({ id: `s${i}`, seq: i, ownerId: 'me', name, position: i }))
  const projects = Array.from({ length: projectCount }, (_, i) => ({
    ownerId: 'me',
    id: `p${i}`,
    seq: i + 1,
    name: numbered(PROJECTS, i),
    spaceId: spaces[i % spaces.length]?.id ?? null,
  }))
  const buddies = Array.from({ length: count }, (_, i) => {
    const usual = STATUSES[i % STATUSES.length]
    const own = status ?? (usual === 'needs-help' && i > 13 && i % 3 ? 'working' : usual)
    const subagents = own === 'working' && i % 5 === 1 ? ['a', 'b'].map((id) => ({ id, description: '' })) : []
    return {
      id: `b${i}`,
      seq: i + 1,
      name: numbered(NAMES, i),
      provider: ['claude', 'codex', 'claude', 'claude', 'acp', 'claude', 'codex'][i % 7],
      projectId: `p${i < 40 || i % 4 ? i % projectCount : i % 3}`,
      task: TASKS[i % TASKS.length],
      state: { ...initialSession(i), status: own, subagents },
    }
  })
  const waits = ({ state, seq }) => state.status === 'needs-help' || (state.status === 'error' && seq < 30)
  return { buddies, projects, spaces, queue: buddies.filter(waits).map(({ id }) => id) }
}
