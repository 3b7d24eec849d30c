import { join } from 'node:path'
import type { Policy } from '../../../protocol/policy.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import type { Variables } from '../../environment/variables.ts'
import { type Confinement, credentialsIn } from '../../sandbox/confinement.ts'
import { exportsOf } from '../../sandbox/run.ts'
import type { Json } from '../json.ts'
import type { Plan, Setting } from '../provider.ts'
import { isSandboxTurnedOff } from './connection.ts'
import { layered } from './own-settings.ts'
import { ignoringPlaceholders } from './placeholders.ts'
import { exactly, outside, within } from './rules.ts'

const READING = ['Read', 'Grep', 'Glob', 'Agent', 'TaskStop']
const EDITING = ['Edit', 'Write', 'NotebookEdit']
const BROWSING = ['WebFetch', 'WebSearch']
const OWN_SETUP = ['Skill', 'ToolSearch', 'ListMcpResourcesTool', 'ReadMcpResourceTool']
const RUNNING = ['Bash', ...BROWSING]

/** A tool that is not listed does not exist for the agent or its sub-agents, whatever any rule allows. */
function toolsFor({ reach, edge }: Policy): string[] {
  if (edge === 'ask') return [...READING, ...EDITING, ...RUNNING, 'AskUserQuestion']
  if (reach === 'read') return READING
  return reach === 'edit' ? [...READING, ...EDITING] : [...READING, ...EDITING, ...RUNNING]
}

/** The CLI asks before crossing the sandbox's limits even if nobody will answer, so that the denials can be listed. */
export const prompts = ({ reach, edge }: Policy): boolean => edge === 'ask' || reach === 'sandbox'

export const modeOf = (policy: Policy): string => (prompts(policy) ? 'manual' : 'dontAsk')

function rulesFor({ launch: { policy, place }, privateDir }: Setting): Json {
  const { reach } = policy
  const checkout = place.worktree.startsWith(`${place.root}/`) ? [] : [within(place.root)]
  // These rules bind commands such as mkdir too, which under `run` may need a temporary folder.
  const closed = { read: [], sandbox: [], edit: [...checkout, ...outside(place.worktree)], machine: checkout }[reach]
  return {
    allow: [
      `mcp__${TOOL_SERVER}`,
      ...(reach === 'read' ? [] : [`Edit(${within(place.worktree)})`]),
      ...(reach === 'machine' ? RUNNING : []),
    ],
    ask: reach === 'read' && prompts(policy) ? [...EDITING, ...BROWSING] : [],
    deny: [
      `Read(${within(privateDir)})`,
      `Edit(${within(privateDir)})`,
      // An isolated sub-agent gets a branch and a worktree of its own, unasked.
      'Agent(isolation:*)',
      ...closed.map((pattern) => `Edit(${pattern})`),
    ],
  }
}

/**
 * `unasked`: whatever stays inside the sandbox needs no approval. The file and web tools are not sandboxed, so they
 * need these rules.
 */
function sandboxSettings(sandbox: Confinement, unasked: boolean, withheld: string[]): Json {
  const temporary = within(sandbox.env.TMPDIR)
  const pages = sandbox.hosts.filter((host) => !host.includes(':')).map((host) => `WebFetch(domain:${host})`)
  return {
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      autoAllowBashIfSandboxed: unasked,
      network: { allowedDomains: sandbox.hosts, allowLocalBinding: true },
      filesystem: {
        denyRead: sandbox.hidden,
        allowRead: sandbox.readable,
        allowWrite: sandbox.writable,
        denyWrite: sandbox.readOnly,
      },
      credentials: { envVars: withheld.map((name) => ({ name, mode: 'deny' })) },
    },
    permissions: {
      allow: [
        ...[temporary, ...sandbox.shared.map(within)].map((pattern) => `Read(${pattern})`),
        // Without a rule for Bash, a loop or `VAR=1 command` would still ask.
        ...(unasked ? ['Bash', 'WebSearch', `Edit(${temporary})`, ...pages] : []),
      ],
      deny: sandbox.credentials.flatMap((path) => [`Read(${exactly(path)})`, `Read(${within(path)})`]),
    },
  }
}

/** A run's policy as Claude Code's flags, settings, variables and files. `fullEnv` is what its commands would inherit, and `own` the person's settings. */
export async function mapPolicy(
  setting: Setting,
  fullEnv: Variables,
  own: Json,
): Promise<Omit<Plan, 'setup'> & { settings: Json }> {
  const { launch, cli, sandbox, dir } = setting
  const { policy } = launch
  const settings = {
    // While it plans, no model is to approve in a person's place.
    useAutoModeDuringPlan: false,
    sandbox: { autoAllowBashIfSandboxed: false },
    permissions: rulesFor(setting),
  }
  const args = [
    ...['--tools', [...toolsFor(policy), 'ExitPlanMode', ...(policy.ownSetup ? OWN_SETUP : [])].join(',')],
    ...['--permission-mode', modeOf(policy)],
  ]
  if (!sandbox) return { args, settings, env: {}, files: {} }
  const { TMPDIR, ...variables } = { ...sandbox.env, ...ignoringPlaceholders(sandbox, launch.place, own) }
  const unasked = policy.reach === 'sandbox' && !(await isSandboxTurnedOff(cli))
  return {
    args,
    settings: layered(settings, sandboxSettings(sandbox, unasked, credentialsIn(fullEnv))),
    env: { CLAUDE_CODE_TMPDIR: TMPDIR, CLAUDE_ENV_FILE: join(dir, 'commands.env') },
    files: { 'commands.env': `${exportsOf(variables).join('\n')}\n` },
  }
}
