import type { Channel } from '../protocol/model.ts'
import type { ProjectProposal } from '../protocol/own-setup.ts'
import type { Cli } from './cli.ts'
import { lines } from './output.ts'
import { table } from './table.ts'

/** The parts of a proposal that a channel has not taken. */
const openParts = ({ setupCommand, checkCommand }: Channel, proposal: ProjectProposal) => ({
  setupCommand: setupCommand ? null : proposal.setupCommand,
  checkCommand: checkCommand ? null : proposal.checkCommand,
  files: proposal.files.filter((file) => !proposal.included.includes(file)),
})

async function proposalFor({ api }: Cli, channel: Channel) {
  const { folder: path } = await api.channels.folder({ channel: channel.id })
  return { path, proposal: await api.setup.propose({ path }) }
}

/** What Thorp proposes for a channel's folder, with the command that accepts it; '' if nothing. */
export async function describeProposal(cli: Cli, channel: Channel): Promise<string> {
  const { proposal } = await proposalFor(cli, channel)
  const { setupCommand, checkCommand, files } = openParts(channel, proposal)
  const needingTrust = proposal.trusted ? [] : proposal.needingTrust
  const rows = [
    ['  Set up with', setupCommand ?? ''],
    ['  Check with', checkCommand ?? ''],
    ['  Copy', files.join(', ')],
    ['  Trust', needingTrust.join(', ')],
  ].filter(([, value]) => value)
  if (rows.length === 0) return ''
  const flags = [
    ...(setupCommand || checkCommand || files.length > 0 ? ['--proposed'] : []),
    ...(needingTrust.length > 0 ? ['--trust'] : []),
  ]
  return lines(
    'Thorp proposes, for each task:',
    table(rows),
    `To accept: thorp channel set ${channel.name} ${flags.join(' ')}`,
  )
}

/** Takes the proposed files and says whether the repository is trusted. Gives the commands that are left to set. */
export async function acceptProposal(cli: Cli, channel: Channel, choice: { proposed?: boolean; trust?: boolean }) {
  const { path, proposal } = await proposalFor(cli, channel)
  const included = choice.proposed && proposal.files.length > 0 ? proposal.files : undefined
  if (included || choice.trust !== undefined) await cli.api.setup.accept({ path, included, trusted: choice.trust })
  const { setupCommand, checkCommand } = openParts(channel, proposal)
  if (!choice.proposed || !(setupCommand || checkCommand)) return undefined
  return { setup: setupCommand ?? undefined, check: checkCommand ?? undefined }
}
