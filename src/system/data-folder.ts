import { homedir } from 'node:os'
import { join } from 'node:path'
import envPaths from 'env-paths'

/** The platform's usual place for Thorp's data. */
export const usualDataDir = (): string => envPaths('thorp', { suffix: '' }).data

/**
 * The parent of the worktrees and of the package caches that builds use. Many build tools break on a space in a path,
 * and the usual data folder has one on macOS.
 */
export const workDirOf = (dataDir: string): string =>
  dataDir.includes(' ') && dataDir === usualDataDir() ? join(homedir(), '.thorp') : dataDir
