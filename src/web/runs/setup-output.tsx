import type { Run } from '../../protocol/model.ts'
import { visible } from '../ui/visible.ts'

/** The last lines of the setup that a run waits for. */
export function SetupOutput({ run }: { run: Run }) {
  if (!run.setup?.output) return null
  return (
    <pre className="border-line-strong border-l-2 pl-2.5 text-faint text-xs leading-5">
      {run.setup.output.split('\n').map((line, at) => (
        <span key={at} className="block overflow-hidden text-ellipsis">
          {visible(line)}
        </span>
      ))}
    </pre>
  )
}
