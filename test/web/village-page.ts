// Runs in the browser: the village alone on a page. `show(props)` changes its props, and `calls` lists its callbacks.
import { createElement as h, StrictMode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { Button } from '../../src/web/ui/button.tsx'
import '../../src/web/ui/styles.css'
import { BuddyPortrait } from '../../src/web/village/portrait.tsx'
import { Village } from '../../src/web/village/village.tsx'

const calls = []
const root = createRoot(document.getElementById('root'))

const heading = (buddy, detail) =>
  h(
    'div',
    { className: 'flex items-center gap-2 text-sm' },
    h(BuddyPortrait, { buddy, size: 28 }),
    h('b', { className: 'font-semibold' }, buddy.name),
    h('span', { className: 'text-soft' }, detail),
  )

let props = {
  selectedId: null,
  spaceId: null,
  focusRequest: null,
  ownerId: 'me',
  hostName: () => undefined,
  onSelect: (id) => calls.push(['select', id]),
  onNewSession: (id) => calls.push(['new', id]),
  renderHover: (buddy) => h('div', { role: 'tooltip', className: 'p-2' }, heading(buddy, buddy.task)),
  renderFirstInLine: (buddy) =>
    h(
      'div',
      { role: 'dialog', 'aria-label': buddy.name, className: 'grid w-85 max-w-full gap-2 p-3' },
      heading(buddy, 'wants to run a command'),
      h(
        'code',
        { className: 'rounded-lg border bg-sunken px-3 py-2 font-mono text-xs' },
        'npm install -D @sinonjs/fake-timers',
      ),
      h(
        'div',
        { className: 'flex gap-2' },
        h(Button, { variant: 'primary', size: 'sm', onClick: () => calls.push(['approve', buddy.id]) }, 'Approve'),
        h(Button, { size: 'sm' }, 'Deny'),
      ),
    ),
  text: {
    label: 'Village',
    desk: 'Your desk',
    vacant: 'Room for a project',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    fit: 'Fit',
    newSession: (name) => `New session in ${name}`,
    atHome: (count) => `${count} at home`,
    status: (status) => status,
  },
}

function show(changes) {
  props = { ...props, ...changes }
  flushSync(() => root.render(h(StrictMode, null, h(Village, props))))
}

Object.assign(window, { calls, show })
