import type { Driver } from './driver.ts'
import { gitea } from './gitea/gitea.ts'
import { github } from './github/github.ts'
import { gitlab } from './gitlab/gitlab.ts'

/** Every kind of forge, in the order in which an unknown site is probed. */
export const drivers = { github, gitea, gitlab } satisfies Record<string, Driver>
