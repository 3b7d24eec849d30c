import type { Plugin } from 'vite'

export function checkLocales(): Plugin
