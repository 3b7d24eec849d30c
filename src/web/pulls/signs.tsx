import { CircleCheck, CircleDashed, CircleMinus, CircleX, FileDiff, MessageSquare } from 'lucide-react'

const signs = {
  pending: [CircleDashed, 'text-wait'],
  passed: [CircleCheck, 'text-accent'],
  failed: [CircleX, 'text-danger'],
  skipped: [CircleMinus, 'text-faint'],
  approved: [CircleCheck, 'text-accent'],
  changes: [FileDiff, 'text-danger'],
  comment: [MessageSquare, 'text-faint'],
} as const

export type SignKind = keyof typeof signs

/** The mark of a check's state or a review's verdict. */
export function Sign({ kind }: { kind: SignKind }) {
  const [Icon, ink] = signs[kind]
  return <Icon className={`size-3.5 shrink-0 ${ink}`} />
}
