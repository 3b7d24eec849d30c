// Turns TypeScript types into JSON Schema, by asking the project's own compiler what they are.
import { SymbolFlags, TypeFlags } from 'typescript/sync'

const PRIMITIVES = [
  [TypeFlags.String | TypeFlags.TemplateLiteral, { type: 'string' }],
  [TypeFlags.Number, { type: 'number' }],
  [TypeFlags.Boolean, { type: 'boolean' }],
  [TypeFlags.Null, { type: 'null' }],
  [TypeFlags.Any | TypeFlags.Unknown, {}],
  [TypeFlags.Never | TypeFlags.Undefined, { not: {} }],
]

const isUndefined = (type) => (type.flags & TypeFlags.Undefined) !== 0
const membersOf = (type) => (type.isUnionType() ? type.getTypes() : [type])

/** The types that the project has named collect in `components`, and are referred to. */
export function createConverter(checker) {
  const components = {}
  const names = new Map()

  function docOf(symbol) {
    const description = symbol.getDocumentationComment(checker).trim()
    return description ? { description } : {}
  }

  function nameOf(type) {
    const alias = type.getAliasSymbol()
    if (alias) return type.getAliasTypeArguments().length === 0 ? alias : undefined
    return type.isClassOrInterface() ? type.getSymbol() : undefined
  }

  function union(type) {
    // The origin is the union as it was written, in which `Halt | null` still says `Halt`.
    const origin = type.getOrigin()
    const members = (origin?.isUnionType() ? origin : type).getTypes().filter((member) => !isUndefined(member))
    const values = members.filter((member) => member.isLiteralType()).map(({ value }) => value)
    const choices = members.filter((member) => !member.isLiteralType()).map(schemaOf)
    for (const [kind, same] of ['string', 'number', 'boolean'].map((kind) => [
      kind,
      values.filter((v) => typeof v === kind),
    ])) {
      if (kind === 'boolean' && same.length === 2) choices.push({ type: kind })
      else if (same.length > 0) choices.push({ type: kind, enum: same })
    }
    choices.sort((a, b) => (a.type === 'null') - (b.type === 'null'))
    return choices.length === 1 ? choices[0] : { anyOf: choices }
  }

  function object(type) {
    const fields = type.getProperties().map((symbol) => ({ symbol, type: checker.getTypeOfSymbol(symbol) }))
    const required = fields
      .filter(({ symbol, type }) => !(symbol.flags & SymbolFlags.Optional) && !membersOf(type).some(isUndefined))
      .map(({ symbol }) => symbol.name)
    const properties = fields.map(({ symbol, type }) => [symbol.name, { ...docOf(symbol), ...schemaOf(type) }])
    const [index] = type.getIndexInfos()
    return {
      type: 'object',
      ...(fields.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      ...(index && { additionalProperties: schemaOf(index.valueType) }),
    }
  }

  function shapeOf(type) {
    if (type.isLiteralType()) return { type: typeof type.value, const: type.value }
    const [, primitive] = PRIMITIVES.find(([flags]) => type.flags & flags) ?? []
    if (primitive) return primitive
    if (type.isUnionType()) return union(type)
    if (checker.isArrayType(type)) return { type: 'array', items: schemaOf(checker.getTypeArguments(type)[0]) }
    if (checker.isTupleType(type)) return { type: 'array', prefixItems: checker.getTypeArguments(type).map(schemaOf) }
    if ((type.isObjectType() || type.isIntersectionType()) && type.getCallSignatures().length === 0) return object(type)
    throw new Error(`The API answers with ${checker.typeToString(type)}, which JSON cannot hold.`)
  }

  function schemaOf(type) {
    if (type.isErrorType()) throw new Error('The contract has a type error. "npm run check" shows it.')
    const symbol = nameOf(type)
    if (!symbol) return shapeOf(type)
    if (!names.has(type.id)) {
      let name = symbol.name
      for (let twin = 2; name in components; twin++) name = `${symbol.name}${twin}`
      names.set(type.id, name)
      // The name is taken first, as a type may hold itself.
      components[name] = {}
      components[name] = { ...docOf(symbol), ...shapeOf(type) }
    }
    return { $ref: `#/components/schemas/${names.get(type.id)}` }
  }

  return { components, docOf, schemaOf }
}
