import type { ComponentProps } from 'react'

/** A link that leaves the app. Any address but a web or mail one is shown as text. */
export function ExternalLink({ href = '', className, children }: ComponentProps<'a'>) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span className={className}>{children}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer" className={className}>
      {children}
    </a>
  )
}
