export const rowLook = 'block rounded-lg px-2 py-1.5 -outline-offset-2 hover:bg-hover aria-[current]:bg-press'
