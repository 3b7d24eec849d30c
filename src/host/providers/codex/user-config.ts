import { readdir, readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parse, type TomlError } from 'smol-toml'
import { ProblemError } from '../../../protocol/problem.ts'
import { asObject, asText, type Json } from '../json.ts'
import type { Cli } from '../provider.ts'
import { product } from './product.ts'

const codexHome = ({ env }: Cli) => env.CODEX_HOME || join(env.HOME ?? homedir(), '.codex')

/** Codex would carry on with its defaults, and so with another model and account than the user has set. */
function parseConfig(path: string, text: string): Json {
  try {
    return parse(text.replace(/^\ufeff/, ''), { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    // The message quotes the file, which may hold secrets.
    throw new ProblemError('cliSettingsBroken', { name: product.name, path, line: (error as TomlError).line })
  }
}

/** The few facts that Thorp needs of config.toml. Asking Codex for them would put all its secrets in the journal. */
export async function readUserConfig(cli: Cli) {
  const path = join(codexHome(cli), 'config.toml')
  const config = parseConfig(path, await readFile(path, 'utf8').catch(() => ''))
  const provider = asText(config.model_provider) || 'openai'
  return {
    servers: Object.keys(asObject(config.mcp_servers)),
    baseUrl: asText(config.openai_base_url),
    needsSignIn:
      provider === 'openai' || asObject(asObject(config.model_providers)[provider]).requires_openai_auth === true,
  }
}

const ASK_FIRST = `def ask_first(pattern, *args, **kwargs):
    prefix_rule(pattern = pattern, decision = "prompt")
`

/**
 * Each of the user's rule files with every rule turned into "prompt", by file name. Codex cannot be told to
 * skip a rule that allows a command, but of the rules that match it obeys the strictest.
 */
export async function promptingRules(cli: Cli): Promise<[string, string][]> {
  const folder = join(codexHome(cli), 'rules')
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.rules'))
  return Promise.all(
    names.map(async (name) => {
      const rules = await readFile(join(folder, name), 'utf8')
      return [name, ASK_FIRST + rules.replace(/\bprefix_rule\b/g, 'ask_first')]
    }),
  )
}
