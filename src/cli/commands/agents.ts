import type { Command } from 'commander'
import type { AgentSettings } from '../../protocol/model.ts'
import { describeProblem } from '../../protocol/problem.ts'
import { billingChoices, memoryModes, type ProviderId, permissionLevels, providerIds } from '../../protocol/provider.ts'
import { choice } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { printError, table } from '../output.ts'

type Settings = Partial<AgentSettings>

const withSettings = (command: Command) =>
  command
    .addOption(choice('--permissions <level>', 'ask while it runs (default), or decide now', permissionLevels))
    .addOption(choice('--memory <mode>', 'a new session for each mention (default), or one that stays', memoryModes))
    .option('--model <name>', "instead of the CLI's own choice")
    .option('--instructions <text>', 'standing instructions')
    .addOption(choice('--billing <source>', 'key: use the API key although there is a subscription', billingChoices))

export function addAgentCommands(program: Command, { api, json, print }: Cli): void {
  const group = program.command('agent').description("add, change and list a channel's agents")

  withSettings(
    group
      .command('add')
      .description('add a coding agent to a channel')
      .argument('<channel>')
      .addOption(choice('--provider <id>', 'which CLI', providerIds).makeOptionMandatory())
      .option('--handle <handle>', "its name after the @ (default: the provider's, numbered if taken)"),
  ).action(async (channel: string, options: Settings & { provider: ProviderId; handle?: string }) => {
    const agent = await api.agents.add({ channel, ...options })
    print(agent, () => `Added @${agent.handle}. Next: thorp post ${channel} "@${agent.handle} ..."`)
    if (json()) return
    const problem = (await api.hosts.detect()).providers?.find(({ id }) => id === agent.provider)?.problem
    if (problem) printError(`It cannot work yet: ${describeProblem(problem)}`)
  })

  withSettings(group.command('set').description("change an agent's settings").arguments('<channel> <handle>')).action(
    async (channel: string, handle: string, options: Settings) => {
      const agent = await api.agents.update({ channel, handle, ...options })
      print(agent, () => `Changed @${agent.handle}, from its next run on.`)
    },
  )

  group
    .command('list')
    .description("list a channel's agents")
    .argument('<channel>')
    .action(async (channel: string) => {
      const agents = await api.agents.list({ channel })
      const rows = agents.map((agent) => [`@${agent.handle}`, agent.provider, agent.permissions, agent.memory])
      print(agents, () => table(rows) || `No agents yet. Add one: thorp agent add ${channel} --provider claude`)
    })
}
