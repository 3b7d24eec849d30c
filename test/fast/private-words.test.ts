import { expect, onTestFinished, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'

const thorp = useHub()

test('the words of a request name no branch, commit or pull request, also when the agent gives no title', async () => {
  const github = await startGithub()
  onTestFinished(github.close)
  const remote = (await github.createRepo('plans')).replace('//', `//${github.user}:${github.token}@`)
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo({ remote }) })
  const { run } = await here.ask([write('banner.txt'), reply('Done')], { text: 'layoffs start in March' })

  const pulls = await github.listPulls('plans')
  expect(pulls).toMatchObject([{ title: 'Add banner.txt', head: { ref: 'claude/add-banner-txt' } }])
  expect(run.branch).toBe('claude/add-banner-txt')
  expect(JSON.stringify(pulls) + here.repo.git('log', '--all', '--format=%B %D')).not.toMatch(/layoffs/i)
})
