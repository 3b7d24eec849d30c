import { readdir, readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { parse, type TomlError } from 'smol-toml'
import { ProblemError } from '../../../protocol/problem.ts'
import type { Variables } from '../../environment/variables.ts'
import { asObject, asText, type Json } from '../json.ts'
import type { Cli } from '../provider.ts'
import { product } from './product.ts'

export const codexHome = ({ env }: Cli) => env.CODEX_HOME || join(env.HOME ?? homedir(), '.codex')

/** Codex would carry on with its defaults, and so with another model and account than the user has set. */
function parseConfig(path: string, text: string): Json {
  try {
    return parse(text.replace(/^\ufeff/, ''), { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    // The message quotes the file, which may hold secrets.
    throw new ProblemError('cliSettingsBroken', { name: product.name, path, line: (error as TomlError).line })
  }
}

const readText = (path: string) => readFile(path, 'utf8').catch(() => '')
export const readConfig = async (path: string) => parseConfig(path, await readText(path))

/** The few facts that Thorp needs of Codex's settings. Asking Codex for them would put all its secrets in the journal. */
export async function readUserConfig(cli: Cli) {
  const dotenvPath = join(codexHome(cli), '.env')
  const [system, own, managed, dotenv] = await Promise.all([
    readConfig('/etc/codex/config.toml'),
    readConfig(join(codexHome(cli), 'config.toml')),
    readConfig('/etc/codex/managed_config.toml'),
    readText(dotenvPath),
  ])
  const config = { ...system, ...own, ...managed }
  const variables = parseEnv(dotenv) as Variables
  const name = asText(config.model_provider) || 'openai'
  const parts = [system, own, managed].map((layer) => asObject(asObject(layer.model_providers)[name]))
  const provider: Json = Object.assign({}, ...parts)
  const hasCredentials = Boolean(provider.env_key || provider.experimental_bearer_token || provider.auth)
  return {
    /** Codex puts these over its environment. */
    dotenv: { path: dotenvPath, variables },
    keyVariables: [asText(provider.env_key)].filter(Boolean),
    needsSignIn: name === 'openai' || (provider.requires_openai_auth === true && !hasCredentials),
    /** Whether OPENAI_API_KEY can stand in for the sign-in. Any other provider has an address and a key of its own. */
    takesKey: name === 'openai' && config.forced_login_method !== 'chatgpt',
    /** Codex reads neither variable, but a key that is exported with OPENAI_BASE_URL belongs to that address. */
    keyAddress: asText(config.openai_base_url) || { ...cli.env, ...variables }.OPENAI_BASE_URL,
  }
}

const askFirst = (spared: string[][]) => `def ask_first(pattern, *args, **kwargs):
    if not any([pattern[:len(start)] == start for start in ${JSON.stringify(spared)}]):
        prefix_rule(pattern = pattern, decision = "prompt")
`

/**
 * Each of the user's rule files with every rule turned into "prompt", by file name. Codex cannot be told to
 * skip a rule that allows a command, but of the rules that match it obeys the strictest. Rules for
 * commands that start as one of `spared` does are left alone.
 */
export async function promptingRules(cli: Cli, spared: string[][]): Promise<[string, string][]> {
  const folder = join(codexHome(cli), 'rules')
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.rules'))
  return Promise.all(
    names.map(async (name) => {
      const rules = await readFile(join(folder, name), 'utf8')
      return [name, askFirst(spared) + rules.replace(/\bprefix_rule\b/g, 'ask_first')]
    }),
  )
}
