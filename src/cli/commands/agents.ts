import { type Command, InvalidArgumentError } from 'commander'
import type { AgentSettings } from '../../protocol/model.ts'
import { describeProblem } from '../../protocol/problem.ts'
import { billingChoices, memoryModes, type ProviderId, permissionLevels, providerIds } from '../../protocol/provider.ts'
import { normalName } from '../../protocol/text.ts'
import { settableTools, type ToolPolicies, toolPolicies } from '../../protocol/tool-policy.ts'
import { choice, commaList, count, orNone, providerOption, stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { needsSetting } from '../command.ts'
import { formatMessages, runJson } from '../format.ts'
import { agentsIn, channelNames } from '../look-up.ts'
import { headed, joinSome, printError } from '../output.ts'

type Options = Partial<Omit<AgentSettings, 'tools' | 'followUps'>> & {
  tool?: Partial<ToolPolicies>
  followUps?: number | 'none'
}

function toolPolicy(value: string, earlier: Partial<ToolPolicies> = {}): Partial<ToolPolicies> {
  const [name, policy] = normalName(value).split('=')
  if (!settableTools.some((tool) => tool === name) || !toolPolicies.some((known) => known === policy)) {
    throw new InvalidArgumentError(
      `Write TOOL=${toolPolicies.join('|')}, where TOOL is one of ${settableTools.join(', ')}.`,
    )
  }
  return { ...earlier, [String(name)]: policy }
}

const settingsOf = <Given extends Options>({ tool, followUps, ...rest }: Given) => ({
  ...rest,
  tools: tool,
  followUps: followUps === 'none' ? 0 : followUps,
})

const withSettings = (command: Command) =>
  command
    .addOption(
      choice(
        '--permissions <level>',
        'sandbox (default) works freely in a sandbox, and asks for anything outside it; ask waits for you at each step; read, edit and run never ask',
        permissionLevels,
      ),
    )
    .option('--unattended', 'deny, instead of asking, whatever the sandbox does not allow')
    .addOption(
      choice(
        '--memory <mode>',
        'thread (default): one conversation for each task; fresh: a new one for each mention; resident: one that stays open',
        memoryModes,
      ),
    )
    .option('--command <line>', 'for acp: the command that starts the agent')
    .option(
      '--tool <tool=policy>',
      `set one of Thorp's tools (${settableTools.join(', ')}) to ${toolPolicies.join('|')}; can be repeated`,
      toolPolicy,
    )
    .option('--model <name>', "the model, instead of the CLI's own choice")
    .option('--instructions <text>', 'standing instructions')
    .addOption(choice('--billing <source>', 'key: use the API key although there is a subscription', billingChoices))
    .option('--peers', 'let other agents wake it here; it is read-only while this is on')
    .option('--follow-ups <n|none>', 'how often a failed check or a review may wake it automatically', orNone(count))
    .option('--answerers <names>', 'people who may answer its requests too, separated by commas', commaList)
    .option('--open-output', "members see its tools' raw output")

export function addAgentCommands(program: Command, cli: Cli): void {
  const { api, json, print } = cli
  const approve = async ({ command }: Options) =>
    cli.joined && (await import('../approve.ts')).approveTyped(cli, { command })
  const group = program.command('agent').description('add, change and list agents')

  withSettings(
    group
      .command('add')
      .description('add a coding agent to a channel')
      .argument('<channel>')
      .addOption(providerOption(providerIds))
      .option(
        '--handle <handle>',
        "what to mention it by (default: the provider's name, numbered if taken); give that of an agent in another channel to share it",
      ),
  ).action(async (channel: string, options: Options & { provider: ProviderId; handle?: string }) => {
    await approve(options)
    const agent = await api.agents.add({ channel, ...settingsOf(options) })
    print(agent, () => `Added @${agent.handle}. Next: thorp post ${channel} "@${agent.handle} ..."`)
    // An ACP agent's own command was checked when it was added.
    if (json() || agent.provider === 'acp') return
    const { problem, noSandbox } = (await api.hosts.detect()).providers?.find(({ id }) => id === agent.provider) ?? {}
    if (problem) printError(`It cannot work yet: ${describeProblem(problem)}`)
    else if (noSandbox && agent.permissions === 'sandbox')
      printError(`It will ask at each step. ${describeProblem(noSandbox)}`)
  })

  withSettings(group.command('set').description("change an agent's settings").arguments('<channel> <handle>'))
    .hook('preAction', needsSetting)
    .option('--no-unattended', 'ask for whatever the sandbox does not allow')
    .option('--no-peers', 'only people wake it')
    .option('--no-open-output', 'only you see raw output')
    .addOption(stopRunsOption())
    .action(async (channel: string, handle: string, options: Options) => {
      await approve(options)
      const agent = await api.agents.update({ channel, handle, ...settingsOf(options) })
      print(agent, () => `Changed @${agent.handle}, from its next run on.`)
    })

  group
    .command('remove')
    .description('remove an agent from a channel; its messages and history stay')
    .arguments('<channel> <handle>')
    .addOption(stopRunsOption())
    .action(async (channel: string, handle: string, options: { stopRuns?: boolean }) => {
      await api.agents.remove({ channel, handle, ...options })
      print({ handle: normalName(handle) }, () => `Removed @${normalName(handle)}.`)
    })

  group
    .command('fresh')
    .description('make an agent forget its conversations in a channel')
    .arguments('<channel> <handle>')
    .action(async (channel: string, handle: string) => {
      await api.agents.startFresh({ channel, handle })
      print({ handle: normalName(handle) }, () => `@${normalName(handle)} starts fresh at its next mention.`)
    })

  group
    .command('show')
    .description("print an agent's conversation in all its channels")
    .argument('<handle>')
    .option('--limit <n>', 'the newest n runs (default: 30)', count)
    .action(async (handle: string, options: { limit?: number }) => {
      const { messages, runs } = await api.agents.history({ handle, ...options })
      print(
        { messages, runs: runs.map(runJson) },
        () => formatMessages(messages, runs) || 'It has not been mentioned yet.',
        headed,
      )
    })

  group
    .command('list')
    .description("list a channel's agents, or those of all channels")
    .argument('[channel]')
    .action(async (channel?: string) => {
      const [agents, names] = await Promise.all([agentsIn(api, channel), channelNames(cli)])
      cli.list(
        agents,
        {
          agent: ({ handle }) => `@${handle}`,
          channel: ({ channelId }) => !channel && `#${names(channelId)}`,
          provider: ({ provider }) => provider,
          permissions: ({ permissions }) => permissions,
          memory: ({ memory }) => memory,
          model: ({ model }) => model,
          also: ({ permissions, unattended, peers, followUps, command }) =>
            joinSome(', ', [
              permissions === 'sandbox' && unattended && 'unattended',
              peers && 'peers',
              followUps > 0 && `follow-ups ${followUps}`,
              command,
            ]),
        },
        `No agents yet. Add one: thorp agent add ${channel ?? 'CHANNEL'} --provider claude`,
      )
    })
}
