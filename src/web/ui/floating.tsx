import type { ComponentProps } from 'react'
import { createPortal } from 'react-dom'
import { cx } from './cx.ts'

/** A note over the page and its sheets. It lies below the top bar, where a room's stop switch must stay in reach. */
export const Floating = ({ className, ...props }: ComponentProps<'div'>) =>
  createPortal(<div className={cx('below-bar fixed inset-x-3 z-50 mx-auto', className)} {...props} />, document.body)
