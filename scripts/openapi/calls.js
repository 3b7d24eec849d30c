// Reads the contract twice over: as values for the input schemas, and as types for the outputs and the comments.
import { isContractProcedure } from '@orpc/contract'
import { API } from 'typescript/sync'
import * as z from 'zod'
import { importTypeScript, root } from '../setup.js'
import { createConverter } from './types.js'

const PROTOCOL = `${root}src/protocol`

/** The contract's groups and calls, and the schemas of the types in `also`, which maps a name to its file. */
export async function readContract(also) {
  const { contract } = await importTypeScript('src/protocol/contract.ts')
  const compiler = new API({ cwd: root })
  try {
    const [{ checker, program }] = compiler
      .createSnapshot({ openProjects: [`${PROTOCOL}/tsconfig.json`] })
      .getProjects()
    const { components, docOf, schemaOf } = createConverter(checker)
    const exported = (file, name) =>
      checker.getMemberInModuleExports(checker.getSymbolAtLocation(program.getSourceFile(`${PROTOCOL}/${file}`)), name)
    const typeAt = (type, ...path) =>
      path.reduce((outer, name) => checker.getTypeOfSymbol(outer.getNonNullableType().getProperty(name)), type)
    const typesOf = (call, side) => typeAt(call, '~orpc', `${side}Schema`, '~standard', 'types', side)

    function inputOf(zod, call) {
      const { $schema, ...schema } = z.toJSONSchema(zod, { io: 'input' })
      for (const field of typesOf(call, 'input').getProperties()) {
        if (schema.properties?.[field.name]) Object.assign(schema.properties[field.name], docOf(field))
      }
      return schema
    }

    const callsIn = (group, type, prefix) =>
      Object.entries(group).flatMap(([name, value]) => {
        const [path, own] = [[...prefix, name], typeAt(type, name)]
        if (!isContractProcedure(value)) return callsIn(value, own, path)
        const { inputSchema } = value['~orpc']
        const input = inputSchema && inputOf(inputSchema, own)
        return { path, ...docOf(type.getProperty(name)), input, output: schemaOf(typesOf(own, 'output')) }
      })

    const type = checker.getTypeOfSymbol(exported('contract.ts', 'contract'))
    const groups = type.getProperties().map(({ name, valueDeclaration }) => {
      const imported = checker.getShorthandAssignmentValueSymbol(valueDeclaration.resolve())
      return { name, ...(imported && docOf(checker.getAliasedSymbol(imported))) }
    })
    for (const [name, file] of Object.entries(also)) schemaOf(checker.getDeclaredTypeOfSymbol(exported(file, name)))
    return { groups, calls: callsIn(contract, type, []), schemas: components }
  } finally {
    compiler.close()
  }
}
