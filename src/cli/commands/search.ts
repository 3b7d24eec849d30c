import type { Command } from 'commander'
import { hitKinds, type SearchHit } from '../../protocol/reports.ts'
import { choice, count, moment } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { placeNames } from '../look-up.ts'
import { day, headed, indent } from '../output.ts'

const PAGE = 200

interface Options {
  channel?: string
  from?: string
  kind?: SearchHit['kind']
  since?: number
  until?: number
  limit: number
}

export function addSearchCommand(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('search')
    .description('find messages and transcripts; those that have all the words, newest first')
    .argument('<text...>', 'words to find; put a phrase in "double quotes"')
    .option('--channel <channel>', 'only in this channel')
    .option('--from <name>', 'only by this person or agent')
    .addOption(choice('--kind <kind>', 'only this kind', hitKinds))
    .option('--since <date>', 'only from this day or moment on', moment)
    .option('--until <date>', 'only before this day or moment', moment)
    .option('--limit <n>', 'at most n results', count, 50)
    .action(async (words: string[], { limit, ...filters }: Options) => {
      const hits: SearchHit[] = []
      let page: string | undefined
      do {
        const found = await api.search.find({
          text: words.join(' '),
          ...filters,
          page,
          limit: Math.min(PAGE, limit - hits.length),
        })
        hits.push(...found.hits)
        page = found.next ?? undefined
      } while (page && hits.length < limit)

      const names = await placeNames(cli)
      const format = ({ id, channelId, author, at, excerpt }: SearchHit) =>
        `${channelId ? names(channelId) : 'session'}  ${author}  ${day(at)}  ${id}\n${indent(excerpt)}`
      print(hits, () => hits.map(format).join('\n\n') || 'Nothing found.', headed)
    })
}
