import type { Choices } from '../../../protocol/own-setup.ts'
import { summarize } from '../display.ts'
import { asObjects, asText, type Json } from '../json.ts'
import { askCli } from '../own-setup/ask.ts'
import type { Enquiry } from '../provider.ts'
import { createClient } from './client.ts'
import { skillsIn } from './loaded.ts'
import { product } from './product.ts'

const choicesIn = (skills: Json, { data }: Json): Choices => ({
  skills: skillsIn(skills).map(({ name, description }) => ({
    name: asText(name),
    description: summarize(asText(description)),
  })),
  models: asObjects(data).map(({ model, displayName, supportedReasoningEfforts }) => ({
    id: asText(model),
    name: asText(displayName),
    aliases: [],
    efforts: asObjects(supportedReasoningEfforts).map(({ reasoningEffort }) => asText(reasoningEffort)),
  })),
})

/** With no thread, Codex starts no hook and no server. */
export const listChoices = ({ cli, folder, scratch }: Enquiry): Promise<Choices> =>
  askCli({ product, cli, args: ['app-server'], cwd: scratch }, (send, finish) => {
    const client = createClient(send)
    client.greet(() =>
      client.call('skills/list', { cwds: [folder] }, (skills) =>
        client.call('model/list', {}, (models) => finish(choicesIn(skills, models))),
      ),
    )
    return client.receive
  })
