import { describe, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'

const thorp = useHub()

describe('when the hub starts again', () => {
  test.each([
    ['a post', reply('Done')],
    ['closing text', { text: 'Done' }],
  ])('a run that ends meanwhile with %s gets its one reply and is published', async (_, ending) => {
    const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
    const held = gate()
    const mention = await here.mention([write('late.txt'), held.step])
    await held.reached
    await thorp.stop()
    held.open(ending)
    await thorp.start()

    expect(await mention.ended()).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
    expect(await mention.answers()).toMatchObject([{ kind: 'agent', text: 'Done' }])
  })

  test('mentions that were queued behind a failing run are delivered once, in order', async () => {
    const here = await scene(thorp, 'claude')
    const held = gate()
    const first = await here.mention([held.step])
    const thread = first.message.id
    const later = [await here.mention([reply('Second')], { thread }), await here.mention([reply('Third')], { thread })]
    await held.reached
    held.open({ status: 500 })
    await first.ended()
    await thorp.restart()

    await later[1].ended()
    const answers = (await here.history()).filter(({ runId }) => runId)
    expect(answers).toMatchObject([{ kind: 'notice' }, { text: 'Second' }, { text: 'Third' }])
    expect(await thorp.cli('runs')).toMatchObject([{ state: 'failed' }, { state: 'done' }, { state: 'done' }])
  })
})
