import type { Choices } from '../../../protocol/own-setup.ts'
import { summarize } from '../display.ts'
import { asObject, asObjects, asText, asTexts, type Json } from '../json.ts'
import { askCli } from '../own-setup/ask.ts'
import { foldersDownTo } from '../own-setup/checkout.ts'
import type { Enquiry } from '../provider.ts'
import { configDirOf } from './external/registry.ts'
import { skillsIn } from './loaded.ts'
import { copySkills } from './own-skills.ts'
import { product } from './product.ts'

const choicesIn = (answer: Json): Choices => ({
  skills: skillsIn(answer).map(({ name, description }) => ({
    name: asText(name),
    description: summarize(asText(description).replace(/ \((project|user)\)$/, '')),
  })),
  models: asObjects(answer.models).map(({ value, resolvedModel, displayName, supportedEffortLevels }) => ({
    id: asText(value),
    name: asText(displayName),
    aliases: asTexts([resolvedModel]),
    efforts: asTexts(supportedEffortLevels),
  })),
})

export function listChoices({ cli, folder, root, scratch }: Enquiry): Promise<Choices> {
  copySkills(scratch, { own: configDirOf(cli.env), root, folders: foldersDownTo(folder, root), servers: false })
  const args = [
    ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose', '--strict-mcp-config'],
    ...['--setting-sources', 'user,project', '--settings', JSON.stringify({ disableAllHooks: true })],
  ]
  return askCli({ product, cli, args, cwd: scratch }, (send, finish) => {
    send({ type: 'control_request', request_id: 'initialize', request: { subtype: 'initialize' } })
    return ({ type, response }) =>
      type === 'control_response' && finish(choicesIn(asObject(asObject(response).response)))
  })
}
